import type { Code, Segment } from '../../text/segments/segment.js';
import { difference, type Rule, rawOf, unmatched } from './rule.js';

/** A lone word in angle brackets, such as `<unknown>` or `<file>`, which is for the reader and may be translated. */
const isBracketedWord = ({ raw, id }: Code): boolean =>
  typeof raw === 'string' && id.startsWith('start ') && /^<[\w-]+>$/.test(raw);
/** An entity may be written as its character, and an escaped brace is punctuation. */
const isEscape = ({ raw }: Code): boolean => typeof raw === 'string' && /^[&{}']/.test(raw);

const tagsOf = ({ codes }: Segment): Code[] =>
  codes.filter((code) => ['start', 'end', 'standalone'].includes(code.kind) && !isEscape(code));

/** A tag counts by its name and the names of its attributes, whose values may be text. */
function keyOf({ kind, id, raw }: Code): string {
  if (typeof raw !== 'string') return `${kind} ${id}`;
  return raw.startsWith('<') ? raw.replace(/=\s*(?:"[^"]*"|'[^']*')|\s/g, '').toLowerCase() : raw.slice(0, 2);
}

const isPaired = ({ kind }: Code): boolean => kind !== 'standalone';

/** The same tags, properly nested. */
export const tags: Rule = {
  kind: 'tag',
  guardsBuild: true,
  check(source, target) {
    if (source.codes.length + target.codes.length === 0) return [];
    const [given, taken] = [tagsOf(source), tagsOf(target)];
    const isMarkup = given.some(isPaired);
    // Each branch of an ICU message repeats the tags, and languages differ in their branches.
    const isBranched = source.codes.some(({ kind }) => kind === 'branch');
    const lackedBy = (others: Code[], codes: Code[]): Code[] => {
      const keys = new Set(others.map(keyOf));
      return isBranched ? codes.filter((code) => !keys.has(keyOf(code))) : unmatched(codes, others, keyOf);
    };
    const missing = lackedBy(taken, given).filter((code) => !isBracketedWord(code));
    const added = lackedBy(given, taken).filter((code) => isMarkup || !isBracketedWord(code));
    if (missing.length + added.length > 0) {
      const isCosmetic = [...missing, ...added, ...taken].every(isPaired);
      return difference('error', missing.map(rawOf), added.map(rawOf)).map((breach) => ({ ...breach, isCosmetic }));
    }
    const crossed = given.every(isPaired) ? taken.filter((code) => !isPaired(code)).map(rawOf) : [];
    return crossed.length === 0
      ? []
      : [{ severity: 'error', message: 'tags are not properly nested', quoted: crossed }];
  },
};
