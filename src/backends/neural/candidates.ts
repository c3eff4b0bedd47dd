import { chooseCandidate } from '../../quality/rerank/choose.js';

export interface NeuralCandidate {
  text: string;
  logProbability: number;
  score: number;
}

const ENDS_UNSPACED = /[。！？，、]$/;

/** Different pieces may spell the same text, which is listed once. With `rerank`, the consensus comes first. */
export function rankCandidates(found: NeuralCandidate[], rerank: boolean): NeuralCandidate[] {
  const candidates = found.filter(({ text }, at) => found.findIndex((other) => other.text === text) === at);
  const chosen = rerank ? chooseCandidate(candidates.map(({ text }) => text)) : 0;
  return [candidates[chosen], ...candidates.toSpliced(chosen, 1)];
}

/** The `count` best ways to put the translations of a line's sentences together, led by that of their first ones. */
export function joinCandidates(sentences: NeuralCandidate[][], count: number): NeuralCandidate[] {
  let lines: NeuralCandidate[] = [{ text: '', logProbability: 0, score: 0 }];
  for (const [at, candidates] of sentences.entries()) {
    const isSpaced = at > 0 && !ENDS_UNSPACED.test(sentences[at - 1][0].text);
    const [first, ...others] = lines.flatMap((line) =>
      candidates.map(({ text, logProbability, score }) => ({
        text: `${line.text}${isSpaced ? ' ' : ''}${text}`,
        logProbability: line.logProbability + logProbability,
        score: line.score + score / sentences.length,
      })),
    );
    lines = [first, ...others.sort((one, other) => other.score - one.score)].slice(0, count);
  }
  return lines;
}
