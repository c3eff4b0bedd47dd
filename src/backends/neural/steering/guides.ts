import { InputError } from '../../../core/errors.js';
import { clamp, dot, mean, sumBy } from '../../../core/numbers.js';
import type { Backend, Draft, Wording } from '../../backend.js';
import type { NeuralModel } from '../model.js';
import type { Sentence } from '../translator.js';
import { Evidence, KINDS, type Kind } from './evidence.js';
import type { Guide } from './features.js';
import { wordSplitter } from './words.js';

/** The phrase system's best translations that are taken as evidence. */
const DRAFTS = 20;
/** Flattens the drafts' scores, which are surer than they should be. */
const TEMPERATURE = 2;
const LEAST_EXPECTED = 0.25;
/** The similarity of a training sentence counts to this power. */
const SHARPNESS = 3;
const MOST_TRUST = 3;
const MOST_MATCHES = 4;
export const CONTEXT_SIZE = 6;

/** What the phrase system makes of each sentence of a document. With `explain`, it says where its phrases are from. */
export async function consult(phrase: Backend, document: Sentence[], explain?: boolean): Promise<Draft[]> {
  const segments = document.map(({ text, terms, examples }) => ({ text, terms, examples }));
  return (await phrase.draft([segments], { nBest: DRAFTS, evidence: explain ? 'cited' : 'bare' }))[0];
}

function asShares(wordings: Wording[]): Wording[] {
  const total = sumBy(wordings, ({ weight }) => weight) || 1;
  return wordings.map(({ text, weight }) => ({ text, weight: weight / total }));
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
    const trusts = signalsOf(drafts).map((signals) => this.trustIn(signals));
    const overall = mean(trusts);
    return sentences.map((sentence, at) => {
      const neighbours = drafts[at].evidence?.neighbours ?? [];
      const usual = sumBy(neighbours, ({ weight }) => weight) / (neighbours.length || 1);
      const match = matchesOf(sentence).at(0)?.weight ?? 0;
      // Each is brought near 0, with a spread of about 1.
      const likeness = [3 * closestOf(drafts[at]) - 1, 3 * usual - 1, match];
      const context = [trusts[at], overall, ...likeness, Math.log(sentence.ids.length) - 2.5];
      return { evidence: this.evidenceOf(sentence, drafts[at]), trust: overall, context };
    });
  }

  private trustIn(signals: number[]): number {
    if (signals.length + 1 !== this.trust.length) {
      throw new InputError('the steering was tuned for other features; run "genrewise adapt --method steered" again');
    }
    return clamp(dot([...signals, 1], this.trust), -MOST_TRUST, MOST_TRUST);
  }

  private evidenceOf(sentence: Sentence, { candidates = [], evidence: found }: Draft): Evidence {
    const { standIns } = sentence;
    const { options = [], neighbours = [] } = found ?? {};
    const oddsOf = (score: number): number => Math.exp((score - candidates[0].score) / TEMPERATURE);
    const closest = neighbours.map(({ text, weight }) => ({ text, weight: weight ** SHARPNESS }));
    const wordings: Record<Kind, Wording[]> = {
      drafts: asShares(candidates.map(({ text, score }) => ({ text, weight: oddsOf(score) }))),
      options,
      neighbours: asShares(closest),
      closest,
      matches: matchesOf(sentence).map(({ text, weight }, rank) => ({ text, weight: weight / (1 + rank) })),
      source: [{ text: standIns.text, weight: 1 }],
    };
    const evidence = new Evidence();
    for (const kind of KINDS) {
      for (const { text, weight } of wordings[kind]) {
        const pieces = this.piecesOf(standIns.hide(text));
        evidence.add(kind, kind === 'options' ? pieces : [...pieces, this.model.end], weight, kind !== 'options');
      }
    }
    const likely = [...evidence.expected].filter(([, count]) => count >= LEAST_EXPECTED).map(([piece]) => piece);
    evidence.salient = [...new Set([...likely, ...this.piecesOf(standIns.text)])];
    return evidence;
  }
}
