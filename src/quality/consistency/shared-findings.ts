import { groupBy } from '../../core/collections.js';
import type { AlignedText } from './aligned-text.js';
import { wordingOf } from './contexts.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, wholeLine } from './renderings.js';
import { isSameWord } from './same-word.js';
import type { ConsistencyFinding } from './types.js';
import type { TokenText, Word } from './words.js';

const PRIORITY = { otherWord: 0.8, nearSynonym: 0.2 };
const COMPARED_SOURCES = 8;
/** A word is rendered steadily if one lemma has this share of at least so many links. */
const STEADY = { share: 0.6, links: 3 };

const isTelling = ({ isContent, folded }: Word): boolean => isContent || /^(?:\d+|not|on|off|in|out|up|down)$/.test(folded);

/** The words that tell the source line `line` from `other`. */
function ownWords(source: TokenText, line: number, other: number): Word[] {
  const others = source.wordsIn(other);
  return source.wordsIn(line).filter((word) => isTelling(word) && !others.some((each) => isSameWord(word, each)));
}

/** Whether the text elsewhere has a steady rendering of `word`, which the translation of `line` lacks. */
function isLost(text: AlignedText, word: Word, line: number): boolean {
  const words = text.target.wordsIn(line);
  if (!word.isLexical) return words.some(({ folded }) => /^\d+$/.test(folded) && folded !== word.folded);
  const usual = text.usualRendering(word);
  if (!usual || usual.count < STEADY.links || usual.share < STEADY.share) return false;
  return !words.some((each) => isSameWord(each, usual.word));
}

/** Different sources with one translation, as when a line was copied from its neighbour and left unchanged. */
export function checkSharedTranslations(text: AlignedText, { id, lines }: DocumentLines): ConsistencyFinding[] {
  const { source, target } = text;
  const translated = lines.filter((line) => /\p{L}/u.test(target.lines[line]));
  return [...groupBy(translated, (line) => wordingOf(target, line)).values()].flatMap((group): ConsistencyFinding[] => {
    if (group.length < 2) return [];
    const firsts = [...groupBy(group, (line) => wordingOf(source, line)).values()].map(([line]) => line);
    const compared = firsts.slice(0, COMPARED_SOURCES);
    const differing = compared.filter((line) =>
      compared.some((other) => ownWords(source, line, other).length > 0 && ownWords(source, other, line).length > 0),
    );
    if (differing.length < 2) return [];
    const losesWord = differing.some((line) =>
      differing.some((other) => ownWords(source, line, other).some((word) => isLost(text, word, line))),
    );
    return [
      {
        kind: 'shared',
        document: id,
        source: differing.map((line) => source.lines[line].trim()).join(' / '),
        renderings: renderingsOf([differing.map((line) => wholeLine(text, line))], target.lines),
        priority: losesWord ? PRIORITY.otherWord : PRIORITY.nearSynonym,
      },
    ];
  });
}
