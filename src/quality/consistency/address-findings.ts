import { primaryLanguage } from '../../text/language.js';
import type { AlignedText } from './aligned-text.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf } from './renderings.js';
import type { ConsistencyFinding, TermOccurrence } from './types.js';

const anyWord = (words: string, flags: string = 'iu'): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}_/.%])(?:${words.replaceAll(' ', '|')})(?![\\p{L}\\p{N}])`, flags);
/** At the start of a sentence, a capital does not tell `Sie` from `sie`. */
const insideSentence = (words: string): RegExp =>
  new RegExp(`(?<=[\\p{L},] )(?:${words.replaceAll(' ', '|')})(?!\\p{L})`, 'u');

/** The words that address the reader informally, and those that do so formally. */
const PRONOUNS: ReadonlyMap<string, [informal: RegExp, formal: RegExp]> = new Map([
  ['de', [anyWord('[Dd]u dich dir [Dd]ein(?:e[mnrs]?)? Dich Dir', 'u'), insideSentence('Sie Ihnen Ihr(?:e[mnrs]?)?')]],
  ['nl', [anyWord('je jij jou jouw'), anyWord('u uw Uw', 'u')]],
  ['fr', [anyWord('[Tt]u toi [Tt]es [Tt]a', 'u'), anyWord('(?<!rendez-)vous votre vos')]],
  ['es', [anyWord('tú tu tus ti contigo'), anyWord('usted')]],
  ['it', [anyWord('tu tuo tua tuoi tue'), insideSentence('Lei Suo Sua Suoi Sue')]],
  ['ru', [anyWord('ты тебя тебе тобой тво(?:й|я|ё|е|и|ю|его|ей|их|им)'), anyWord('вы вас вам вами ваш\\p{L}{0,3}')]],
  ['uk', [anyWord('ти тебе тобі твій тво(?:я|є|ї|го)'), anyWord('ви вас вам вами ваш\\p{L}{0,3}')]],
  [
    'pl',
    [
      anyWord('ciebie tobie cię twój two(?:ja|je|ją|jego|jej|im|ich)'),
      insideSentence('Państw[ao] Pan[aiu]?(?! \\p{Lu})'),
    ],
  ],
  ['cs', [anyWord('tebe tobě tvůj tvoje tvá tvé'), anyWord('vás vám váš vaše vašeho')]],
  ['zh', [/(?<!迷)你(?!们|們)/, /您/]],
]);

/** Where both are common, several people may be speaking. */
const PRIORITY = { rare: 0.9, common: 0.6 };
const RARE_SHARE = 0.25;

/** One finding for a document that addresses its reader both formally and informally. */
export function checkAddress({ target }: AlignedText, { id, lines }: DocumentLines): ConsistencyFinding[] {
  const patterns = PRONOUNS.get(primaryLanguage(target.list.language)) ?? [];
  const places = patterns.map((pattern) =>
    lines.flatMap((line): TermOccurrence[] => {
      const found = pattern.exec(target.lines[line]);
      if (!found) return [];
      const range = { start: found.index, end: found.index + found[0].length };
      return [{ line: line + 1, source: { start: 0, end: 0 }, target: range }];
    }),
  );
  if (places.length === 0 || places.some(({ length }) => length === 0)) return [];
  const [fewer, more] = places.map(({ length }) => length).sort((one, other) => one - other);
  const priority = fewer <= RARE_SHARE * (fewer + more) ? PRIORITY.rare : PRIORITY.common;
  return [
    {
      kind: 'address',
      document: id,
      source: 'formal and informal address',
      renderings: renderingsOf(places, target.lines),
      priority,
    },
  ];
}
