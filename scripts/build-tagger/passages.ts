// Cuts and lays out training text at random, so that neither length nor line breaks give its source away.
import type { Random } from '../../src/core/random.js';
import type { Lines } from './extract.js';

const [SHORTEST, LONGEST] = [12, 900];
const WORDS_PER_SOURCE = 50_000;
/** A small source is cut up this many times at most, differently each time. */
const MOST_ROUNDS = 3;

const wordsIn = (line: string): number => line.split(' ').length;
const sentencesOf = (line: string): Lines => line.split(/(?<=\p{L}{3}[.!?]) (?=\p{Lu})/u);

function cut(document: Lines, random: Random): Lines[] {
  const passages: Lines[] = [];
  let room = 0;
  for (const sentence of document.flatMap(sentencesOf)) {
    if (room <= 0) {
      passages.push([]);
      room = SHORTEST * (LONGEST / SHORTEST) ** random.next();
    }
    passages[passages.length - 1].push(sentence);
    room -= wordsIn(sentence);
  }
  return passages.filter((passage) => wordsIn(passage.join(' ')) >= SHORTEST / 2);
}

/** Passages from all over a source, up to a budget of words. */
export function samplePassages(documents: Lines[], random: Random, budget: number = WORDS_PER_SOURCE): Lines[] {
  const passages: Lines[] = [];
  let words = 0;
  for (let round = 0; round < MOST_ROUNDS && words < WORDS_PER_SOURCE / MOST_ROUNDS; round++) {
    for (const passage of random.shuffle(documents.flatMap((document) => cut(document, random)))) {
      if (words > budget) break;
      passages.push(passage);
      words += wordsIn(passage.join(' '));
    }
  }
  return passages;
}

const WRAPPED_SHARE = 0.08;

/** A sentence per line, paragraphs, one run of text, or lines wrapped at a fixed width. */
export function layOut(passage: Lines, random: Random): string {
  const breakChance = [1, 1, 0.3, 0][random.below(4)];
  const text = passage
    .map((line) => line + (!/[.!?]["”“]?$/.test(line) || random.next() < breakChance ? '\n' : ' '))
    .join('');
  return random.next() < WRAPPED_SHARE ? text.replace(/(.{66,}?) /g, '$1\n') : text;
}
