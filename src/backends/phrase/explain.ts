import type { SourceLine } from '../../models/source-line.js';
import type { PhraseExplanation, Rival } from '../backend.js';
import { EXAMPLE_WEIGHTS } from './examples/scores.js';
import { scoresOf } from './parameters.js';
import type { Decoder, Derivation } from './search/decoder.js';
import type { PhraseSystem } from './system.js';
import type { Translator } from './translator.js';

const NO_OPTION = -1;

/** Says why each phrase of a translation won. */
export class Explainer {
  private readonly names: string[];

  constructor(
    private readonly translator: Translator,
    system: PhraseSystem,
  ) {
    this.names = [...scoresOf(system), ...EXAMPLE_WEIGHTS].map(([name]) => name);
  }

  /** Options that the search drops unseen are runners-up too. */
  private get unpruned(): Decoder {
    return this.translator.unpruned as Decoder;
  }

  /** `line` is the one last decoded, with `isExplained`. */
  explain(line: SourceLine, best: Derivation): PhraseExplanation[] {
    const same = { ...best, options: best.options.map((_, phrase) => this.unprunedOption(best, phrase)) };
    return best.options.map((_, phrase) => this.explainPhrase(line, same, phrase));
  }

  /** Two tables may offer the same words, so the scores count too. */
  private identityOf(decoder: Decoder, option: number): string {
    const features = new Array<number>(decoder.layout.size).fill(0);
    decoder.options.addOwnFeatures(option, features);
    return `${this.translator.tokensOf(option, decoder).join(' ')} ${features}`;
  }

  private unprunedOption(best: Derivation, phrase: number): number {
    const { translator, unpruned } = this;
    const wanted = this.identityOf(translator.decoder, best.options[phrase]);
    const alone = { ...best, options: [NO_OPTION], starts: [best.starts[phrase]], ends: [best.ends[phrase]] };
    const options = unpruned.alternatives(alone, 0, translator.weights).map(({ options: [option] }) => option);
    return options.find((option) => this.identityOf(unpruned, option) === wanted) as number;
  }

  private explainPhrase({ tokens }: SourceLine, best: Derivation, phrase: number): PhraseExplanation {
    const { translator, unpruned: decoder } = this;
    const wordsOf = ({ options }: Derivation): string => translator.tokensOf(options[phrase], decoder).join(' ');
    const target = wordsOf(best);
    const origin = decoder.options.origins[best.options[phrase]];
    const isRecalled = 'table' in origin && origin.table === translator.layout.tables.length;
    const rival = decoder.alternatives(best, phrase, translator.weights).find((other) => wordsOf(other) !== target);
    return {
      source: tokens.slice(best.starts[phrase], best.ends[phrase]).join(' '),
      target,
      origin: 'given' in origin ? (origin.isCopy ? 'copied' : 'glossary') : isRecalled ? 'memory' : 'table',
      runnerUp: rival && {
        target: wordsOf(rival),
        margin: best.score - rival.score,
        features: this.leads(best, rival),
      },
    };
  }

  private leads(best: Derivation, rival: Derivation): Rival['features'] {
    const leads = new Map<string, number>();
    this.names.slice(0, best.features.length).forEach((name, at) => {
      const lead = this.translator.weights[at] * (best.features[at] - rival.features[at]);
      if (lead !== 0) leads.set(name, (leads.get(name) ?? 0) + lead);
    });
    return [...leads].map(([name, lead]) => ({ name, lead })).sort((one, other) => other.lead - one.lead);
  }
}
