import type { Lexicon } from '../lexicon.js';
import { splitCompound } from './compounds.js';
import { PARTICLES } from './verbs.js';

const ZU_INSIDE = new RegExp(`^(${PARTICLES})zu(.{3,}n)$`);
const PARTICLE_FIRST = new RegExp(`^(${PARTICLES})(.{5,})$`);
const NOUN_ENDINGS = ['', 'e', 'n', 's', 'en', 'es', 'nen'];
const OTHER_ENDINGS = ['', 'e', 'n', 't', 'en', 'em', 'er', 'es', 'st', 'te', 'ten'];
const LONGEST_WORD = 60;
/** Shorter stems match unrelated words and names. */
const SHORTEST_STEM = 5;

/** The known form that shares the longest stem with an unseen word: `breitem` gives `breiten`. */
function knownInflection(word: string, lexicon: Lexicon): string | undefined {
  const lower = word.toLowerCase();
  const isNoun = word !== lower;
  const endings = isNoun ? NOUN_ENDINGS : OTHER_ENDINGS;
  for (const ending of endings) {
    if (!lower.endsWith(ending) || lower.length - ending.length < SHORTEST_STEM) continue;
    const stem = lower.slice(0, lower.length - ending.length);
    const known = endings
      .map((other) => stem + other)
      .filter((form) => lexicon.frequency(form) > 0 && (lexicon.truecase(form) !== form) === isNoun)
      .sort((first, second) => lexicon.frequency(second) - lexicon.frequency(first));
    if (known.length > 0) return lexicon.truecase(known[0]);
  }
  return undefined;
}

/** Known words that together mean an unseen one, if there are any. */
function standIns(word: string, lexicon: Lexicon): string[] | undefined {
  // Names and acronyms are better copied than bent into a word that is known.
  if (/^\p{Lu}.*(?:\p{Lu}|[aiouy]$)/u.test(word)) return undefined;
  const inflection = knownInflection(word, lexicon);
  if (inflection !== undefined) return splitCompound(inflection, lexicon);
  const uninflected = splitCompound(word.replace(/(?:e?[ns]|e)$/, ''), lexicon);
  if (uninflected.length > 1) return uninflected;
  const [, particle, verb] = PARTICLE_FIRST.exec(word) ?? [];
  return verb !== undefined && lexicon.ownCaseCount(verb) > 0 ? [verb, particle] : undefined;
}

/** A German word as the known words that translate best: the parts of a compound, or another inflection. */
export function splitGermanWord(word: string, lexicon: Lexicon): string[] {
  if (word.length > LONGEST_WORD) return [word];
  const [, particle, verb] = ZU_INSIDE.exec(word) ?? [];
  if (verb !== undefined && lexicon.ownCaseCount(particle + verb) > 0) {
    return ['zu', ...splitCompound(particle + verb, lexicon)];
  }
  const parts = splitCompound(word, lexicon);
  if (parts.length > 1 || lexicon.frequency(word.toLowerCase()) > 0) return parts;
  return standIns(word, lexicon) ?? parts;
}
