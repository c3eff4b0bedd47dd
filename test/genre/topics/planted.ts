import { Random } from '../../../src/core/random.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';

export const SUBJECTS = ['sea', 'farm', 'city', 'music'];
const WORDS_PER_SUBJECT = 30;

/** Document `d` draws four words in five from subject `d % 4`, and the rest from a second one. */
export function plantedTexts(documents: number, length: number) {
  const random = new Random(7);
  return Array.from({ length: documents }, (_, document) => {
    const second = (document + 1 + random.below(3)) % SUBJECTS.length;
    return Array.from({ length }, () => {
      const subject = SUBJECTS[random.next() < 0.8 ? document % SUBJECTS.length : second];
      return `${subject}${random.below(WORDS_PER_SUBJECT)}`;
    });
  });
}

export function encode(texts: string[][]) {
  const vocabulary = new Vocabulary();
  const rows = rowsFrom(texts.map((words) => words.map((word) => vocabulary.add(word))));
  return { rows, vocabulary };
}
