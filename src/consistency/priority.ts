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

/** Whether the word is copied along with a neighbour, as in the name of a company. */
function isPartOfCopy({ source, target }: AlignedText, from: number, to: number): boolean {
  const isCopied = (distance: number): boolean => {
    const word = source.neighbour(from, distance);
    return word?.isContent === true && word.folded === target.neighbour(to, distance)?.folded;
  };
  return isCopied(0) && (isCopied(-1) || isCopied(1));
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
  const isNeverAlone = uses.every(({ from, token }) => isFused(text, from, token) || isPartOfCopy(text, from, token));
  return choice.confidence * (isNeverAlone ? 0.5 : 1) * (0.35 + 0.65 * nounLikeness(text, choice.uses));
}

/** From 0 to 1. A term tends to be long, to have one usual rendering, and to belong to its document. */
function termhood({ source }: AlignedText, { uses }: Choice, variants: Choice[]): number {
  const [{ from }] = uses;
  const length = Math.min(1, 0.6 + 0.06 * source.wordAt(from).folded.length);
  const steadiness = (1 - 0.15 / uses.length) * 0.93 ** Math.min(5, variants.length - 1);
  const inDocument = variants.reduce((sum, variant) => sum + variant.uses.length, uses.length) / source.frequency(from);
  return length * steadiness * (0.65 + 0.35 * Math.sqrt(inDocument));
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
  return best * credibility(text, main) * termhood(text, main, variants);
}
