import { sumBy } from '../../core/numbers.js';
import { ratedKind, type Tally } from './style-measures.js';

/** What keeps a text from being prose. */
export type Flaw = 'repetition' | 'code or data' | 'list' | 'boilerplate' | 'noise';
/** For each flaw, the genres in which it is normal, as lists are in interface text. */
export type Tolerance = Partial<Record<Flaw, string[]>>;

const ORDINARY_MARKS = [
  'exclamation marks',
  'question marks',
  'full stops',
  'commas',
  'quotation marks',
  'dashes',
  'emoticons',
].map(ratedKind);
const NUMBERS = ['numbers', 'four-digit numbers'].map(ratedKind);
const ITEM_STARTS = ['capitalised words', 'commas', 'symbols'].map(ratedKind);

const countOf = ({ kinds }: Tally, wanted: number[]): number => sumBy(wanted, (kind) => kinds[kind]);

function repeatsItself({ tokens, distinctTokens, words, commonestWord }: Tally): boolean {
  return (distinctTokens <= 12 && tokens >= 3 * distinctTokens) || commonestWord > 3 + words / 3;
}

/** Calls, operators, names with underscores, braces, and statements that end in a semicolon. */
const CODE_IDIOM = /\w\(|[=!<>]=| [=<>+*] |\w_\w|[{}]|;$|::/gm;
const CODE_EXCERPT = 2000;
const CHARACTERS_PER_IDIOM = 70;

/** It is mostly signs, or has some and they form code. Numbers count half, as recipes are full of them. */
function isCodeOrData(text: string, tally: Tally): boolean {
  const signs = tally.tokens - tally.words - countOf(tally, ORDINARY_MARKS) - countOf(tally, NUMBERS) / 2;
  if (signs > 3 + tally.words / 2) return true;
  if (signs < tally.words / 8) return false;
  const excerpt = text.slice(-CODE_EXCERPT);
  return (excerpt.match(CODE_IDIOM)?.length ?? 0) > 1 + excerpt.length / CHARACTERS_PER_IDIOM;
}

/** Nearly every word starts an item, or there are none of the words that bind sentences. */
function isList(tally: Tally, grammar: Grammar): boolean {
  const items = tally.lines + countOf(tally, ITEM_STARTS);
  if (items > 0.9 * tally.words && grammar.overlap < 0.3) return true;
  return grammar.expected >= 7 && grammar.overlap < 0.05;
}

/** How a text compares with its language in that language's commonest words. */
export interface Grammar {
  /** The share of their usual use that it has. */
  overlap: number;
  /** How many a text of its length would have; 0 if the tagger does not know the language. */
  expected: number;
}

const NOTICE = new RegExp(
  [
    'cookie[- ]?(?:policy|settings|notice|richtlinie|einstellungen)|(?:uses?|using|use of|accept(?: all)?|disable) cookies',
    '(?:verwende[nt]|nutz(?:en|t)|utilis(?:e|ons) des|använder|utiliza(?:mos)?) cookies|käytt?ä\\S+ evästeitä',
    'all rights reserved|alle rechte vorbehalten|tous droits réservés|todos los derechos reservados|© ?\\d{4}',
    'privacy policy|terms of (?:use|service)|datenschutzerklärung|politique de confidentialité',
    'your consent|(?:improve|enhance) your (?:browsing )?experience|(?:using|browsing|to use) (?:this|our) (?:web)?site',
    'enable javascript|javascript (?:is (?:disabled|required)|aktivieren|enabled)|browser (?:is not|does not) support',
    'page not found|page you (?:requested|[aw]e?re looking for)|seite nicht gefunden|page introuvable|error 404',
    'skip to (?:main )?content|(?:to|for) our newsletter|forgot your password|lorem ipsum',
  ].join('|'),
  'gi',
);
/** In characters. A longer text has something else to say. */
const LONGEST_NOTICE = 800;

/** Over a third of it is sentences with the notices that any site has. */
function isBoilerplate(text: string): boolean {
  if (text.length > LONGEST_NOTICE || (text.match(NOTICE)?.length ?? 0) < 2) return false;
  const notices = text.split(/(?<=[.!?]\s|\n)/).filter((sentence) => sentence.match(NOTICE));
  return sumBy(notices, ({ length }) => length) > text.length / 3;
}

const NOISE_EXCERPT = 300;

/** Latin letters with too few vowels for any language. */
function isNoise(text: string): boolean {
  const excerpt = text.slice(0, NOISE_EXCERPT).normalize('NFD');
  const [letters, latin, vowels] = [/\p{L}/gu, /[a-z]/gi, /[aeiouy]/gi].map((kind) => excerpt.match(kind)?.length ?? 0);
  return latin > 0.9 * letters && vowels < 0.28 * latin;
}

export function flawOf(text: string, tally: Tally, grammar: Grammar): Flaw | undefined {
  if (repeatsItself(tally)) return 'repetition';
  if (isCodeOrData(text, tally)) return 'code or data';
  if (isBoilerplate(text)) return 'boilerplate';
  if (isList(tally, grammar)) return 'list';
  return grammar.overlap < 0.1 && isNoise(text) ? 'noise' : undefined;
}
