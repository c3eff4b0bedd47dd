import { writeContent } from '../../text/segments/segment.js';
import { type Breach, error, type Rule, warning } from './rule.js';

const DEBRIS: [pattern: RegExp, breach: (message: string, found: string) => Breach, message: string][] = [
  [/\uFFFD/, error, 'a character was lost in decoding'],
  [
    /[ÂÃ][\x80-\xbf]|â€|Å[‚„›¼º]|Ä[…‡™]|[ÐÑ][^\0-\x7f][ÐÑ]|[ã-é][\x80-\x9f\u0152-\u2122\xa1-\xbf][^\0-\x7f][ã-é]/,
    error,
    'UTF-8 was read in another encoding',
  ],
  [/[^\P{Cc}\t\n\r]/u, error, 'there is a control character'],
  [/#-#-#-#-#|^<{7} /m, error, 'the marks of a merge conflict are left'],
  [/\\[nt]/, warning, 'an escape stands as text'],
  [/&(?:amp|lt|gt|quot|apos|#39);/, warning, 'an entity stands as text'],
];
const ANY_DEBRIS = new RegExp(DEBRIS.map(([{ source }]) => source).join('|'), 'mu');

/** What a tool, not a translator, left in the text. */
export const characters: Rule = {
  kind: 'character',
  check(source, target) {
    const text = target.content.filter((part) => typeof part === 'string').join(' ');
    if (!ANY_DEBRIS.test(text)) return [];
    return DEBRIS.flatMap(([pattern, breach, message]) => {
      const [found] = pattern.exec(text) ?? [];
      return found && !pattern.test(writeContent(source.content)) ? breach(message, found) : [];
    });
  },
};
