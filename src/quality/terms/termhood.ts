import { mean } from '../../core/numbers.js';
import { primaryLanguage, wordSet } from '../../text/language.js';
import { morphologyOf } from '../../text/morphology/morphology.js';
import { isVague } from '../consistency/priority.js';
import { wordClassOf } from '../consistency/senses.js';
import type { TokenText } from '../consistency/words.js';
import type { Phrase } from './phrases.js';

const SAMPLED_USES = 30;
const DOUBT = { everyday: 0.25, derived: 0.15, verb: 0.6, sentencePart: 0.2 };

/** English words of any text, which no glossary needs. */
const EVERYDAY =
  wordSet(`able absolute actually already exist exists given internal larger multiple smaller something suitable add available bad best better big come contain correct current easy either else
  empty end enough entire even ever every exactly few find following found good great help high home include inside just
  large later least less little long low main many maybe much must near never new next none now often old once only open
  original outside per possible previous read ready real really right same several short show simple small sorry start
  still support ten thank three today together two unknown until value via week well whole within without wrong year yet`);

/** From 0 to 1: how much a phrase of the source looks like a term, which is mostly a noun that is no everyday word. */
export function termhood(text: TokenText, { starts, length }: Phrase): number {
  const uses = starts.slice(0, SAMPLED_USES);
  const [first, last] = [text.wordAt(uses[0]), text.wordAt(uses[0] + length - 1)];
  if (last.folded.length < 3 && !last.isCapitalized) return 0;
  if (primaryLanguage(text.list.language) !== 'en') {
    return 0.2 + 0.8 * mean(uses.map((start) => text.nounLikeness(start + length - 1)));
  }
  const share = (holds: (start: number) => boolean): number => mean(uses.map((start) => Number(holds(start))));
  const verbs = share((start) => wordClassOf(text, start) === 'verb');
  const isDerived = /..(?:ed|ly)$/.test(last.folded) || (length === 1 && isParticiple(text, uses));
  const isEveryday = [first, last].some((word) => isVague(word) || EVERYDAY.has(word.stem));
  const whole = isDerived ? DOUBT.derived : isEveryday ? DOUBT.everyday : 1;
  if (length === 1) return whole * (1 - (1 - DOUBT.verb) * verbs);
  // `Delete File` opens its line, and `network connection` follows other words.
  const inside = share((start) => text.isInsideSentence(start) && wordClassOf(text, start) !== 'verb');
  return whole * (inside < 0.2 || verbs > 0.3 ? DOUBT.sentencePart : 1);
}

/** `saving`, where the text has `save`. `setting` in `the settings` is a noun. */
function isParticiple(text: TokenText, uses: number[]): boolean {
  const forms = uses.map((token) => text.wordAt(token).folded);
  if (!forms.every((form) => form.endsWith('ing'))) return false;
  const bases = morphologyOf('en').keysOf(forms[0], ['verb']).slice(1);
  return bases.some((base) => text.list.lemmas.idOf(base) >= 0);
}
