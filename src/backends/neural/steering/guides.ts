import { clamp, dot, mean, sum } from '../../../core/numbers.js';
import type { Backend, Draft, Wording } from '../../backend.js';
import type { NeuralModel } from '../model.js';
import type { Sentence } from '../translator.js';
import { Evidence, type Kind } from './evidence.js';
import type { Guide } from './features.js';
import { wordSplitter } from './words.js';

/** The phrase system's best translations that are taken as evidence. */
const DRAFTS = 20;
/** Flattens the drafts' scores, which are surer than they should be. */
const TEMPERATURE = 2;
const LEAST_EXPECTED = 0.25;
/** The similarity of a training sentence counts to this power. */
const SHARPNESS = 3;
const MOST_MATCHES = 4;
export const CONTEXT_SIZE = 6;

/** What the phrase system makes of each sentence of a document. With `explain`, it says where its phrases are from. */
export async function consult(phrase: Backend, document: Sentence[], explain?: boolean): Promise<Draft[]> {
  const segments = document.map(({ text, terms, examples }) => ({ text, terms, examples }));
  return (await phrase.draft([segments], { nBest: DRAFTS, evidence: explain ? 'cited' : 'bare' }))[0];
}

function sharesOf(weights: number[]): number[] {
  const total = sum(weights) || 1;
  return weights.map((weight) => weight / total);
}

/** The closest of the memory's pairs, the latest first among equals. */
const matchesOf = ({ examples = [] }: Sentence): Wording[] =>
  examples
    .map(({ target, match }) => ({ text: target, weight: match ** SHARPNESS }))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_MATCHES);

const closestOf = ({ evidence }: Draft): number =>
  Math.max(0, ...(evidence?.neighbours ?? []).map(({ weight }) => weight));

/**
 * What may tell how good each draft of a document is: its features per word, among them how well its phrases suit the
 * document's genre and topics, and the means of those over the document.
 */
export function signalsOf(drafts: Draft[]): number[][] {
  const own = drafts.map((draft) => {
    const { features = [] } = draft.evidence ?? {};
    const words = draft.text.split(' ').length + 1;
    return [...features.map((value) => value / words), Math.log(words), closestOf(draft)];
  });
  const means = own[0]?.map((_, at) => mean(own.map((signals) => signals[at])));
  return own.map((signals) => [...signals, ...means]);
}

/** Turns what the phrase system says of sentences into guides for one model. */
export class GuideMaker {
  private readonly piecesOf: (text: string) => number[];

  constructor(
    private readonly model: NeuralModel,
    private readonly trust: number[],
  ) {
    this.piecesOf = wordSplitter(model.target);
  }

  forDocument(sentences: Sentence[], drafts: Draft[]): Guide[] {
    const trusts = signalsOf(drafts).map((signals) => clamp(dot([...signals, 1], this.trust), -3, 3));
    const overall = mean(trusts);
    return sentences.map((sentence, at) => {
      const similarities = drafts[at].evidence?.neighbours.map(({ weight }) => weight) ?? [];
      const likeness = [closestOf(drafts[at]), sum(similarities) / (similarities.length || 1)].map(
        (each) => 3 * each - 1,
      );
      const context = [
        trusts[at],
        overall,
        ...likeness,
        matchesOf(sentence).at(0)?.weight ?? 0,
        Math.log(sentence.ids.length) - 2.5,
      ];
      return { evidence: this.evidenceOf(sentence, drafts[at]), trust: overall, context };
    });
  }

  private evidenceOf(sentence: Sentence, { candidates = [], evidence: found }: Draft): Evidence {
    const [{ standIns }, matches] = [sentence, matchesOf(sentence)];
    const evidence = new Evidence();
    const add = (kind: Kind, wordings: { text: string }[], weights: number[]): void => {
      for (const [at, { text }] of wordings.entries()) {
        const pieces = this.piecesOf(standIns.hide(text));
        evidence.add(kind, kind === 'options' ? pieces : [...pieces, this.model.end], weights[at], kind !== 'options');
      }
    };
    const { options = [], neighbours = [] } = found ?? {};
    const closeness = neighbours.map(({ weight }) => weight ** SHARPNESS);
    add(
      'drafts',
      candidates,
      sharesOf(candidates.map(({ score }) => Math.exp((score - candidates[0].score) / TEMPERATURE))),
    );
    add(
      'options',
      options,
      options.map(({ weight }) => weight),
    );
    add('neighbours', neighbours, sharesOf(closeness));
    add('closest', neighbours, closeness);
    add(
      'matches',
      matches,
      matches.map(({ weight }, rank) => weight / (1 + rank)),
    );
    add('source', [standIns], [1]);
    const likely = [...evidence.expected].filter(([, count]) => count >= LEAST_EXPECTED).map(([piece]) => piece);
    evidence.salient = [...new Set([...likely, ...this.piecesOf(standIns.text)])];
    return evidence;
  }
}
