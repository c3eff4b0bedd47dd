import { type Segment, writeContent } from '../../text/segments/segment.js';
import { addressEnd } from '../../text/whole-tokens.js';
import { difference, type Rule } from './rule.js';

const SIGN_OF_ADDRESS = /\w@\w|:\/\/|\w\.[a-z]{2}/;
const WORD_START = /(?<![\w.@+%-])\w/g;
/** In these scripts the sentence goes on without a space. A backtick ends a span of code. */
const RUN_ON = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`].*/u;
/** A bare domain may be a name, which takes endings, and `smb://server/folder` is an example. */
const REACHABLE = /@|^www\.|^(?:\w+:\/\/)?[\w-]+\.[\w.:-]+\/|:\/\/[\w-]+\./i;

/** A bracket that the address did not open ends it, as in `[![a](x.svg)](y)`. */
function untilStrayBracket(address: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of address.matchAll(/[()[\]]/g)) {
    depth += '(['.includes(bracket) ? 1 : -1;
    if (depth < 0) return address.slice(0, index);
  }
  return address;
}

function addressesIn({ content }: Segment): string[] {
  const text = writeContent(content);
  if (!SIGN_OF_ADDRESS.test(text)) return [];
  const found = new Set<string>();
  let taken = 0;
  for (const { index } of text.matchAll(WORD_START)) {
    const end = index < taken ? 0 : addressEnd(text, index);
    if (end === 0) continue;
    const address = untilStrayBracket(text.slice(index, end)).replace(RUN_ON, '');
    found.add(address);
    taken = index + address.length;
  }
  return [...found];
}

function compare(source: Segment, target: Segment): { missing: string[]; added: string[] } {
  const [given, taken] = [addressesIn(source), addressesIn(target)];
  if (given.length + taken.length === 0) return { missing: [], added: [] };
  const lackedBy = (others: string[], own: string[]): string[] => {
    const keys = new Set(others.map((address) => address.toLowerCase()));
    return own.filter((address) => !keys.has(address.toLowerCase()));
  };
  return { missing: lackedBy(taken, given), added: lackedBy(given, taken) };
}

/** Web and mail addresses stay as they are. */
export const addresses: Rule = {
  kind: 'address',
  check(source, target) {
    const { missing, added } = compare(source, target);
    const isWrong = missing.some((address) => REACHABLE.test(address));
    return difference(isWrong ? 'error' : 'warning', missing, added);
  },
  repair(source, target) {
    const { missing, added } = compare(source, target);
    return missing.length === 1 && added.length === 1 ? target.text.replace(added[0], () => missing[0]) : undefined;
  },
};
