import type { MarkedLines } from '../../formats/marks.js';
import { cutLongLine, type Passage, shardPassages } from '../../formats/passages.js';
import type { SourceLine } from '../../models/source-line.js';
import { featureNames } from './features/names.js';
import type { Decoder, Derivation } from './search/decoder.js';
import type { LoadedSystem } from './system.js';
import { type GlossaryTerm, TermFinder } from './terms.js';
import { Translator } from './translator.js';

export interface Rival {
  target: string;
  /** How far the sentence's score falls with this translation in the winner's place. Below 0, the search missed it. */
  margin: number;
  /** The weighted features whose sum is the margin, from the winner's strongest to the rival's strongest. */
  features: { name: string; lead: number }[];
}

export interface PhraseExplanation {
  source: string;
  target: string;
  /** `copied` is an unknown word, or markup. */
  origin: 'table' | 'glossary' | 'copied';
  /** Absent if the table has no other translation of the same words. */
  runnerUp?: Rival;
}

export interface LineExplanation {
  /** Counted from 1. A line that is translated in pieces has an entry for each. */
  line: number;
  source: string;
  text: string;
  /** In target order. */
  phrases: PhraseExplanation[];
}

export interface ExplainedPassage extends Passage {
  explanations: LineExplanation[];
}

const NO_OPTION = -1;

class Explainer {
  private readonly translator: Translator;
  /** Options that the search drops unseen are runners-up too. */
  private readonly unpruned: Decoder;
  private readonly terms: TermFinder;
  private readonly names: string[];
  private linesDone = 0;

  constructor(
    private readonly system: LoadedSystem,
    terms: GlossaryTerm[],
  ) {
    this.translator = new Translator(system);
    this.unpruned = this.translator.unprunedDecoder();
    const preparers = { source: this.translator.reader.preparer, target: this.translator.targetPreparer };
    this.terms = new TermFinder(terms, preparers, system.source.preparation.language);
    this.names = featureNames(system);
  }

  explainPassage({ lines }: Passage): LineExplanation[] {
    const { translator } = this;
    const pieces = lines.flatMap((text, at) =>
      cutLongLine(text).map((source) => ({ line: this.linesDone + at + 1, source })),
    );
    this.linesDone += lines.length;
    const sources = pieces.map(({ source }) => source);
    const drafts = translator.beginDocument(sources, this.system.parameters).map((prepared) => {
      const line = this.terms.gather(prepared);
      const [best] = translator.decode(line, 1, this.terms.find(line.tokens), this.unpruned);
      const same = { ...best, options: best.options.map((_, phrase) => this.unprunedOption(best, phrase)) };
      return {
        tokens: best.options.flatMap((option) => translator.tokensOf(option)),
        phrases: best.options.map((_, phrase) => this.explainPhrase(line, same, phrase)),
      };
    });
    const texts = translator.targetPreparer.finishDocument(
      drafts.map(({ tokens }) => tokens),
      sources,
    );
    return pieces.map((piece, at) => ({ ...piece, text: texts[at], phrases: drafts[at].phrases }));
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
    const rival = decoder.alternatives(best, phrase, translator.weights).find((other) => wordsOf(other) !== target);
    return {
      source: tokens.slice(best.starts[phrase], best.ends[phrase]).join(' '),
      target,
      origin: 'given' in origin ? (origin.isCopy ? 'copied' : 'glossary') : 'table',
      runnerUp: rival && {
        target: wordsOf(rival),
        margin: best.score - rival.score,
        features: this.leads(best, rival),
      },
    };
  }

  private leads(best: Derivation, rival: Derivation): Rival['features'] {
    const leads = new Map<string, number>();
    this.names.forEach((name, at) => {
      const lead = this.translator.weights[at] * (best.features[at] - rival.features[at]);
      if (lead !== 0) leads.set(name, (leads.get(name) ?? 0) + lead);
    });
    return [...leads].map(([name, lead]) => ({ name, lead })).sort((one, other) => other.lead - one.lead);
  }
}

/** Translates a stream of lines as `translateStream` does, and says why each phrase won. */
export async function* explainStream(
  system: LoadedSystem,
  batches: AsyncIterable<MarkedLines> | Iterable<MarkedLines>,
  terms: GlossaryTerm[] = [],
): AsyncGenerator<ExplainedPassage> {
  const explainer = new Explainer(system, terms);
  for await (const shard of shardPassages(batches)) {
    for (const passage of shard) yield { ...passage, explanations: explainer.explainPassage(passage) };
  }
}
