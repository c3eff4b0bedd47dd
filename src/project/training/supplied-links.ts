import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import { parseLinks } from '../../models/alignment/pharaoh.js';
import type { Preparer } from '../../text/prepare.js';
import { scanTokenized } from '../../text/tokenize.js';

const HAS_SUBSTANCE = /[\p{L}\p{N}]/u;

interface Token {
  position: number;
  text: string;
}

/** For each word between spaces, the tokens made from it. */
function tokensByWord(line: string, preparer: Preparer): Token[][] {
  const wordEnds: number[] = [];
  scanTokenized(line, (_start, end) => void wordEnds.push(end));
  const words = wordEnds.map((): Token[] => []);
  const { tokens, spans } = preparer.prepare(line);
  for (const [position, text] of tokens.entries()) {
    // Tokens may have been reordered, so each is looked up on its own.
    words[wordEnds.findIndex((end) => end > spans[position].start)].push({ position, text });
  }
  return words;
}

function coreOf(word: Token[]): Token[] {
  const core = word.filter(({ text }) => HAS_SUBSTANCE.test(text));
  return core.length > 0 ? core : word;
}

/**
 * Carries links between the space-separated words of raw text over to its tokens. A link between `Haus,` and `house,`
 * joins the two words, and the two commas because they are equal.
 */
export function linksOfTokens(links: string, lines: [string, string], preparers: [Preparer, Preparer]): Int32Array {
  const [source, target] = lines.map((line, side) => tokensByWord(line, preparers[side]));
  const carried = new Set<number>();
  for (const link of parseLinks(links, source.length, target.length)) {
    const [sourceWord, targetWord] = [source[linkSource(link)], target[linkTarget(link)]];
    const [sourceCore, targetCore] = [coreOf(sourceWord), coreOf(targetWord)];
    for (const from of sourceWord) {
      for (const to of targetWord) {
        const isLinked = sourceCore.includes(from) ? targetCore.includes(to) : from.text === to.text;
        if (isLinked) carried.add(packLink(from.position, to.position));
      }
    }
  }
  return Int32Array.from(carried).sort();
}
