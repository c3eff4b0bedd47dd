import { wordSet } from '../../text/language.js';
import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { type Choice, nounLikeness } from './choices.js';
import { type Counterpart, isBorneOut, isInShortPiece, nearestInLine } from './counterpart.js';
import { commonPrefixLength, isSameWord } from './same-word.js';
import { likenessInSource } from './senses.js';
import type { Word } from './words.js';

/** So many uses of a choice are enough to judge it. */
const SAMPLED_USES = 4;

/** What is left of a finding's priority for each reason to doubt it. */
const DOUBT = {
  neverAlone: 0.4,
  unattested: 0.85,
  unattestedByOthers: 0.7,
  usedOtherwise: 0.5,
  mainInLine: 0.4,
  sameRoot: 0.45,
  vagueWord: 0.35,
  copied: 0.6,
  oneCharacter: 0.5,
};

/** English words whose sense, and so whose translation, rightly shifts from one sentence to the next. */
const VAGUE_WORDS = wordSet(`area around ask asked away back based behind bit business call called case change course
  date day end fact first form give go going ground hand head issue keep kind know last leave left let life light line
  look looked lot made matter mean move moving number one part people person piece place point power put rate rest right
  run say second see seen sense set side sort state stuff term thing think thought time took turn turned type use way
  work world allow allows already also always appear cannot currently enable error fail failed however instead need please unable
  used using want whether ago different expected sure true try valid`);

export const isVague = ({ stem }: Word): boolean => VAGUE_WORDS.has(stem);

/** Whether a neighbour seems to be rendered by the same word, as `ice cream` is by `Eis`. */
function isFused({ source, target, targetOf }: AlignedText, { from, token }: Counterpart): boolean {
  return [-2, -1, 1, 2].some((distance) => {
    if (!source.neighbour(from, distance)?.isContent) return false;
    const between = source.wordAt(from + Math.sign(distance)).folded;
    if (Math.abs(distance) === 2 && between !== '-' && between !== 'of') return false;
    const linked = targetOf[from + distance];
    return linked === token || linked === NO_TOKEN || !target.wordAt(linked).isContent;
  });
}

/** Whether the word is copied along with a neighbour, as in the name of a company. */
function isPartOfCopy({ source, target }: AlignedText, { from, token }: Counterpart): boolean {
  const isCopied = (distance: number): boolean => {
    const word = source.neighbour(from, distance);
    return word?.isLexical === true && word.folded === target.neighbour(token, distance)?.folded;
  };
  return isCopied(0) && (isCopied(-1) || isCopied(1));
}

/** `Grabmal` and `Grabwächter` share a part too short to be sure of, and `cel` is in `docelowy`. */
function seemsRelated(one: string, other: string): boolean {
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one];
  const root = shorter.length > 6 ? shorter.slice(2, 6) : shorter.slice(0, Math.max(3, shorter.length - 1));
  return commonPrefixLength(one, other) >= 3 || longer.includes(root);
}

/** From 0 to 1: whether other translations find one word for both occurrences, which shows that one would do. */
function likenessInOthers(others: AlignedText[], first: number, second: number): number {
  let [alike, compared] = [1, 1];
  for (const { targetOf, target } of others) {
    const isComparable = targetOf[first] !== NO_TOKEN && targetOf[second] !== NO_TOKEN;
    compared += isComparable ? 1 : 0.5;
    if (isComparable && isSameWord(target.wordAt(targetOf[first]), target.wordAt(targetOf[second]))) alike++;
  }
  return Math.sqrt(alike / compared);
}

/** Whether anything but its position says that a counterpart translates its word. */
function isAttested(text: AlignedText, others: AlignedText[], { from, token }: Counterpart): boolean {
  const [source, target] = [text.source.wordAt(from), text.target.wordAt(token)];
  return isBorneOut(text, from, token) || others.some((other) => other.linkCount(source, target) > 0);
}

function credibility(text: AlignedText, others: AlignedText[], choice: Choice): number {
  const uses = choice.uses.slice(0, SAMPLED_USES);
  let share = choice.confidence ** 2;
  if (uses.every((use) => (!text.isReordered && isFused(text, use)) || isPartOfCopy(text, use)))
    share *= DOUBT.neverAlone;
  const { folded } = text.target.wordAt(uses[0].token);
  if (folded.length === 1) share *= DOUBT.oneCharacter;
  if (uses.every(({ from }) => isInShortPiece(text, from))) {
    const { cooccurrence } = text;
    const eliminated = Math.max(...uses.map(({ from, token }) => cooccurrence.byElimination(from, token)));
    const loyalty = Math.max(...uses.map(({ from, token }) => cooccurrence.share(from, token)));
    return share * (0.3 + 0.7 * eliminated) * (0.55 + 0.45 * Math.sqrt(loyalty));
  }
  if (uses.some((use) => isAttested(text, others, use))) return share;
  if (uses.every(({ token }) => text.target.frequency(token) > choice.uses.length)) share *= DOUBT.usedOtherwise;
  return share * (others.length > 2 ? DOUBT.unattestedByOthers : DOUBT.unattested);
}

/** From 0 to 1. A term tends to be long, to have one usual rendering, and to belong to its document. */
function termhood({ source }: AlignedText, { uses }: Choice, variants: Choice[]): number {
  const [{ from }] = uses;
  const { folded } = source.wordAt(from);
  const shape = isVague(source.wordAt(from)) ? DOUBT.vagueWord : Math.min(1, 0.65 + 0.05 * folded.length);
  const steadiness = (1 - 0.15 / uses.length) * 0.93 ** Math.min(5, variants.length - 1);
  const inDocument = variants.reduce((sum, variant) => sum + variant.uses.length, uses.length) / source.frequency(from);
  return shape * steadiness * (0.75 + 0.25 * Math.sqrt(inDocument));
}

/** From 0 to 1: how much it is worth a reviewer's time that a word has these choices. */
export function priorityOf(text: AlignedText, others: AlignedText[], [main, ...variants]: Choice[]): number {
  const mainWord = text.target.wordAt(main.uses[0].token);
  const mainTokens = new Set(main.uses.map(({ token }) => token));
  // Translators often give a word once for two mentions in a sentence.
  const couldServe = (from: number, to: number): boolean => {
    const { targetStart, targetEnd } = text.pieceOf(from);
    const isAvailable = !mainTokens.has(to) || (to >= targetStart && to < targetEnd);
    return isAvailable && text.target.wordAt(to).lemma === mainWord.lemma;
  };
  const mainNoun = nounLikeness(text, main.uses);
  let best = 0;
  for (const variant of variants) {
    let likeness = 0;
    for (const { from: second } of variant.uses.slice(0, SAMPLED_USES)) {
      const doubt = nearestInLine(text, second, (to) => couldServe(second, to)) === NO_TOKEN ? 1 : DOUBT.mainInLine;
      for (const { from: first } of main.uses.slice(0, SAMPLED_USES)) {
        const alike = likenessInSource(text.source, first, second) * likenessInOthers(others, first, second);
        likeness = Math.max(likeness, doubt * alike);
      }
    }
    const { folded } = text.target.wordAt(variant.uses[0].token);
    if (seemsRelated(folded, mainWord.folded)) likeness *= DOUBT.sameRoot;
    if (folded === text.source.wordAt(variant.uses[0].from).folded) likeness *= DOUBT.copied;
    // A noun matters more than a verb, and a noun beside a verb is no inconsistency at all.
    const variantNoun = nounLikeness(text, variant.uses);
    likeness *= (0.55 + 0.45 * Math.min(mainNoun, variantNoun)) * (1 - 0.7 * Math.abs(mainNoun - variantNoun));
    best = Math.max(best, likeness * credibility(text, others, variant));
  }
  return best * credibility(text, others, main) * termhood(text, main, variants);
}
