// Signs in the source that two occurrences of a word mean the same.
import { primaryLanguage, wordSet } from '../../text/language.js';
import type { TokenText } from './words.js';

/** What is left of the likeness of two occurrences for each way in which they differ. */
const DOUBT = {
  partOfName: 0.5,
  otherForm: 0.75,
  otherRole: 0.65,
  otherWordClass: 0.3,
  otherParticle: 0.3,
  name: 0.25,
};
/** The likeness of occurrences with nothing in common around them, and with a word in common nearby. */
const UNRELATED = 0.7;
const RELATED = 0.88;
const CONTEXT_REACH = 5;

const BEFORE_VERB = wordSet("to not cannot can could will would should must may please 't you we they and then");
const AFTER_VERB = wordSet('the a an this that these your all any it them %s “ " up out');
const PARTICLES = wordSet('in out up down off on back');

const hasCapital = (text: TokenText, token: number): boolean =>
  text.wordAt(token).isCapitalized && text.isInsideSentence(token);

/** Whether the word is one of several with capitals in a sentence, as in `House of Representatives`. */
function isPartOfName(text: TokenText, token: number): boolean {
  if (text.list.capitalizesNouns || !text.wordAt(token).isCapitalized || isHeading(text, token)) return false;
  return [-2, -1, 1, 2].some((step) => text.neighbour(token, step)?.isContent && hasCapital(text, token + step));
}

/** Whether the word alone has a capital in its sentence, as `Windows` has. */
const isName = (text: TokenText, token: number): boolean =>
  !text.list.capitalizesNouns && hasCapital(text, token) && !isHeading(text, token) && !isPartOfName(text, token);

/** A label or heading, in which capitals mark nothing. */
const isHeading = (text: TokenText, token: number): boolean =>
  text.wordsIn(text.lineOf[token]).every(({ isContent, isCapitalized }) => !isContent || isCapitalized);

/** The part of speech of an English word, where its ending or neighbours show it. */
export function wordClassOf(text: TokenText, token: number): 'noun' | 'verb' | undefined {
  if (primaryLanguage(text.list.language) !== 'en') return undefined;
  const [before, after] = [text.neighbour(token, -1), text.neighbour(token, 1)];
  if (before?.isDeterminer) return 'noun';
  if (/..ed$/.test(text.wordAt(token).folded) || (before && BEFORE_VERB.has(before.folded))) return 'verb';
  if (!text.isInsideSentence(token)) return after && AFTER_VERB.has(after.folded) ? 'verb' : undefined;
  return before?.isContent && !/ly$/.test(before.folded) && !after?.isDeterminer ? 'noun' : undefined;
}

/** The `in` of `zoom in`, if no noun follows it. */
function particleOf(text: TokenText, token: number): string | undefined {
  const { folded = '' } = text.neighbour(token, 1) ?? {};
  return PARTICLES.has(folded) && !text.neighbour(token, 2)?.isLexical ? folded : undefined;
}

function lemmasAround(text: TokenText, token: number): number[] {
  const steps = Array.from({ length: 2 * CONTEXT_REACH + 1 }, (_, at) => at - CONTEXT_REACH);
  const words = steps.flatMap((step) => text.neighbour(token, step) ?? []);
  return words.flatMap(({ isContent, lemma }) => (isContent && lemma !== text.wordAt(token).lemma ? lemma : []));
}

/** From 0 to 1. */
export function likenessInSource(source: TokenText, first: number, second: number): number {
  const sharesNeighbour = [-1, 1].some((step) => {
    const neighbour = source.neighbour(first, step);
    return neighbour?.isContent && neighbour.lemma === source.neighbour(second, step)?.lemma;
  });
  const differ = (trait: (text: TokenText, token: number) => unknown): boolean =>
    trait(source, first) !== trait(source, second);
  if (differ(isName)) return DOUBT.name;
  if (differ(particleOf)) return DOUBT.otherParticle;
  if (sharesNeighbour) return 1;
  const around = lemmasAround(source, first);
  const classes = [wordClassOf(source, first), wordClassOf(source, second)];
  const doubts = [
    lemmasAround(source, second).some((lemma) => around.includes(lemma)) ? RELATED : UNRELATED,
    differ((text, token) => text.wordAt(token).folded) && DOUBT.otherForm,
    differ(isPartOfName) && DOUBT.partOfName,
    differ((text, token) => text.neighbour(token, 1)?.isContent === true) && DOUBT.otherRole,
    classes.includes('noun') && classes.includes('verb') && DOUBT.otherWordClass,
  ];
  return doubts.reduce((left: number, doubt) => left * (doubt || 1), 1);
}
