// Divides a translation among the cues and lines of its source.
import { type Content, compact, type Tag, textOfContent } from '../../../text/segments/segment.js';

/** How many characters a cut may stray from its share to fall after punctuation. */
const PULL_OF_PUNCTUATION = 8;
export const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

export const widthOf = (content: Content): number => textOfContent(content).length;

/** Words with their punctuation, tags and following space. A cut may fall between any two. */
function wordsOf(content: Content): Content[] {
  const words: Content[] = [[]];
  let [previous, starts]: [string, Tag[]] = ['', []];
  for (const part of content) {
    if (typeof part !== 'string') {
      (part.kind === 'start' || starts.length > 0 ? starts : words[words.length - 1]).push(part);
      continue;
    }
    const pieces = UNSPACED_SCRIPT.test(part)
      ? Array.from(segmenter.segment(part), ({ segment }) => segment)
      : part.split(/( +)/);
    for (const piece of pieces.filter(Boolean)) {
      // A tag between two spaces would double the gap.
      if (piece.startsWith(' ') && previous.endsWith(' ')) continue;
      const isUnspacedWord = UNSPACED_SCRIPT.test(piece[0]) && /[^\p{Ps}\p{Pi}]$/u.test(previous);
      if (isUnspacedWord || (previous.endsWith(' ') && /[\p{L}\p{N}]/u.test(piece))) words.push([]);
      words[words.length - 1].push(...starts.splice(0), piece);
      previous = piece;
    }
  }
  words[words.length - 1].push(...starts);
  return words;
}

function joined(words: Content[]): Content {
  const parts = words.flat();
  const last = parts.findLastIndex((part) => typeof part === 'string');
  return compact(parts.filter((part, at) => at !== last || (part as string).trim() !== ''));
}

/** Cuts content into a part for each share, or as many as it has words. */
export function deal(content: Content, shares: number[]): Content[] {
  const words = wordsOf(content);
  const count = Math.min(shares.length, words.length);
  const scale = widthOf(content) / shares.reduce((sum, share) => sum + share, 0);
  const ends = [0];
  for (const word of words) ends.push(ends[ends.length - 1] + widthOf(word));
  const cuts = [0];
  for (let [part, ideal] = [1, shares[0] * scale]; part < count; ideal += shares[part++] * scale) {
    const cost = (cut: number): number =>
      Math.abs(ends[cut] - ideal) -
      (/[,.;:!?…、，。！？] *$/.test(textOfContent(words[cut - 1])) ? PULL_OF_PUNCTUATION : 0);
    let best = cuts[part - 1] + 1;
    for (let cut = best; cut <= words.length - (count - part) && ends[cut - 1] <= ideal + PULL_OF_PUNCTUATION; cut++) {
      if (cost(cut) < cost(best)) best = cut;
    }
    cuts.push(best);
  }
  return cuts.map((cut, at) => joined(words.slice(cut, cuts[at + 1])));
}

/** Styling ends with its cue, so a span that was cut is closed there and opened again. */
export function withSpansClosed(parts: Content[]): Content[] {
  const tags = parts.flat().filter((part) => typeof part !== 'string');
  const ends = new Map(tags.flatMap((tag) => (tag.kind === 'end' ? [[tag.id, tag]] : [])));
  let open: Tag[] = [];
  return parts.map((part, at) => {
    const reopened = [...open];
    for (const tag of part) {
      if (typeof tag === 'string' || !ends.has(tag.id)) continue;
      open = tag.kind === 'start' ? [...open, tag] : open.filter(({ id }) => id !== tag.id);
    }
    return [
      ...reopened,
      ...part,
      ...(at < parts.length - 1 ? open.map(({ id }) => ends.get(id) as Tag).reverse() : []),
    ];
  });
}
