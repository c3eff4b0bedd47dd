import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowAt, rowCount } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { escapeArpaWord } from '../../../src/models/language/arpa-words.js';
import { readSentences } from '../../../src/models/language/text.js';
import { splitTokenized } from '../../../src/text/tokenize.js';
import { folderWith, readLines } from '../../support/index.js';

async function expectSameAsStrings(text: string) {
  const path = folderWith({ text })('text');
  const vocabulary = new Vocabulary();
  const rows = await readSentences(path, vocabulary, { tokenized: true });
  const words = vocabulary.words();
  const read = Array.from({ length: rowCount(rows) }, (_, row) => Array.from(rowAt(rows, row), (id) => words[id]));
  expect(read).toEqual((await readLines(path)).map((line) => splitTokenized(line).map(escapeArpaWord)));
}

test('tokenised text is split in bytes as it would be in strings', async () => {
  const unit = fc.constantFrom(
    'a',
    'aaa',
    'aaaa',
    '!',
    'é',
    '😀',
    '\0',
    '\v',
    '\r',
    '\n',
    ' ',
    ' ',
    '\t',
    '<s>',
    '\x7f',
  );
  await fc.assert(fc.asyncProperty(fc.string({ unit, minLength: 1, size: 'large' }), expectSameAsStrings), {
    seed: 1,
    numRuns: 200,
  });
});

test('a line may have many words, and a word many bytes', async () => {
  const words = Array.from({ length: 60_000 }, (_, id) => `${'é'.repeat(id % 7)}${id % 9000}`);
  await expectSameAsStrings(`\uFEFFa\n${words.join(' ')}\r\n${'long'.repeat(200_000)}`);
});
