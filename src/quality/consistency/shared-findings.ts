import { groupBy } from '../../core/collections.js';
import { wordSet } from '../../text/language.js';
import type { AlignedText } from './aligned-text.js';
import { wordingOf } from './contexts.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, wholeLine } from './renderings.js';
import { isSameWord } from './same-word.js';
import type { ConsistencyFinding } from './types.js';
import type { TokenText, Word } from './words.js';

const PRIORITY = { otherWord: 0.8, nearSynonym: 0.1 };
const COMPARED_SOURCES = 8;
/** A word is rendered steadily if one lemma has this share of at least so many links. */
const STEADY = { share: 0.6, links: 3 };
const OPPOSITES = wordSet(`on/off in/out up/down left/right top/bottom next/previous first/last start/stop start/end
  open/close show/hide enable/disable enabled/disabled undo/redo import/export upload/download add/remove
  increase/decrease minimum/maximum before/after width/height horizontal/vertical row/column source/target`);

const isTelling = ({ isContent, folded }: Word): boolean =>
  isContent || /^(?:\d+|not|on|off|in|out|up|down)$/.test(folded);

/** The words that tell the source line `line` from `other`. */
function ownWords(source: TokenText, line: number, other: number): Word[] {
  const others = source.wordsIn(other);
  return source.wordsIn(line).filter((word) => isTelling(word) && !others.some((each) => isSameWord(word, each)));
}

/** Whether a line's translation has the rendering that `word` steadily gets elsewhere. Undefined if it gets none. */
function isRendered(text: AlignedText, word: Word, line: number): boolean | undefined {
  const usual = text.usualRendering(word);
  if (!usual || usual.count < STEADY.links || usual.share < STEADY.share) return undefined;
  return text.target.wordsIn(line).some((each) => isSameWord(each, usual.word));
}

const areOpposites = (one: Word, other: Word): boolean =>
  OPPOSITES.has(`${one.folded}/${other.folded}`) || (!one.isLexical && !other.isLexical);

/** Whether the translation of `line` is really that of `other`, whose source differs in one word. */
function suitsOther(text: AlignedText, line: number, other: number): boolean {
  const [own, others] = [ownWords(text.source, line, other), ownWords(text.source, other, line)];
  if (own.length !== 1 || others.length !== 1) return false;
  if (areOpposites(own[0], others[0])) return true;
  return isRendered(text, own[0], line) === false && isRendered(text, others[0], line) === true;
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
    const isCopied = differing.some((line) => differing.some((other) => suitsOther(text, line, other)));
    return [
      {
        kind: 'shared',
        document: id,
        source: differing.map((line) => source.lines[line].trim()).join(' / '),
        renderings: renderingsOf([differing.map((line) => wholeLine(text, line))], target.lines),
        priority: isCopied ? PRIORITY.otherWord : PRIORITY.nearSynonym,
      },
    ];
  });
}
