import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { type Choice, nounLikeness } from './choices.js';
import { isSameWord } from './same-word.js';

/** So many uses of a choice are enough to judge it. */
const SAMPLED_USES = 4;

/** Whether a neighbour seems to be rendered by the same word, as `ice cream` is by `Eis`. */
function isFused(text: AlignedText, from: number, to: number): boolean {
  return [-2, -1, 1, 2].some((distance) => {
    if (!text.source.neighbour(from, distance)?.isContent) return false;
    if (Math.abs(distance) === 2 && text.source.wordAt(from + distance / 2).folded !== '-') return false;
    const linked = text.targetOf[from + distance];
    return linked === to || linked === NO_TOKEN || !text.target.wordAt(linked).isContent;
  });
}

/** From 0 to 1: signs in the source that two occurrences mean the same. */
function likenessInSource({ source }: AlignedText, first: number, second: number): number {
  const sharesNeighbour = [-1, 1].some((distance) => {
    const neighbour = source.neighbour(first, distance);
    return neighbour?.isContent && neighbour.lemma === source.neighbour(second, distance)?.lemma;
  });
  if (sharesNeighbour) return 1;
  const isName = (token: number): boolean => source.wordAt(token).isCapitalized && source.isInsideSentence(token);
  const isModifier = (token: number): boolean => source.neighbour(token, 1)?.isContent ?? false;
  return 0.85 * (isName(first) === isName(second) ? 1 : 0.7) * (isModifier(first) === isModifier(second) ? 1 : 0.85);
}

/** From 0 to 1: whether other translations find one word for both occurrences, which shows that one would do. */
function likenessInOthers(others: AlignedText[], first: number, second: number): number {
  let [alike, compared] = [0.7, 1];
  for (const { targetOf, target } of others) {
    if (targetOf[first] === NO_TOKEN || targetOf[second] === NO_TOKEN) compared += 0.5;
    else {
      compared++;
      if (isSameWord(target.wordAt(targetOf[first]), target.wordAt(targetOf[second]))) alike++;
    }
  }
  return 0.4 + (0.6 * alike) / compared;
}

function credibility(text: AlignedText, choice: Choice): number {
  const uses = choice.uses.slice(0, SAMPLED_USES);
  const isAlwaysFused = uses.every(({ from, token }) => isFused(text, from, token));
  return choice.confidence * (isAlwaysFused ? 0.5 : 1) * (0.35 + 0.65 * nounLikeness(text, choice.uses));
}

/** From 0 to 1: how much it is worth a reviewer's time that a word has these choices. */
export function priorityOf(text: AlignedText, others: AlignedText[], [main, ...variants]: Choice[]): number {
  let best = 0;
  for (const variant of variants) {
    let likeness = 0;
    for (const { from: first } of main.uses.slice(0, SAMPLED_USES)) {
      for (const { from: second } of variant.uses.slice(0, SAMPLED_USES)) {
        likeness = Math.max(likeness, likenessInSource(text, first, second) * likenessInOthers(others, first, second));
      }
    }
    best = Math.max(best, likeness * credibility(text, variant));
  }
  // Short words have more senses, and a word that is rendered in many ways is rarely a term.
  const { length } = text.source.wordAt(main.uses[0].from).folded;
  const termhood =
    Math.min(1, 0.6 + 0.06 * length) * (1 - 0.15 / main.uses.length) * 0.93 ** Math.min(5, variants.length - 1);
  return best * credibility(text, main) * termhood;
}
