import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withProject } from '../../../src/project/database/project.js';
import { folderWith, genrewise } from '../../support/index.js';
import { plantedTexts, SUBJECTS } from '../topics/planted.js';

const parse = (stdout: string) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const jsonLines = (texts: string[]) => texts.map((text, at) => `${JSON.stringify({ id: `d${at}`, text })}\n`).join('');
const planted = (documents: number, length: number) =>
  jsonLines(plantedTexts(documents, length).map((words) => words.join(' ')));

describe('features', () => {
  test('prints a line for standard input', () => {
    expect(parse(genrewise(['features', '--lang', 'en'], 'Did you see?! I won 3 :)').stdout)).toEqual([
      {
        id: '-',
        tokens: 9,
        counts: {
          exclamation: 1,
          question: 1,
          repeatedPunctuation: 1,
          emoticon: 1,
          number: 1,
          firstPerson: 1,
          secondPerson: 1,
        },
      },
    ]);
  });

  test("counts in a record's own language, and says when that has no list", () => {
    const path = folderWith({
      'a.jsonl': '{"id":"a","text":"ich"}\n{"id":"b","text":"I","lang":"en"}\n{"id":"c","text":"mimi","lang":"sw"}\n',
    });
    const { stdout, stderr } = genrewise(['features', path('a.jsonl'), '--lang', 'de']);
    expect(parse(stdout).map(({ counts }) => counts.firstPerson)).toEqual([1, 1, null]);
    expect(stderr).toMatch(/no pronoun list for "sw"/);
  });

  test('names a damaged file, reads the others and fails', () => {
    const path = folderWith({ 'a.txt': Buffer.from('caf\xe9', 'latin1'), 'b.txt': 'fine' });
    const { status, stdout, stderr } = genrewise(['features', path(), '--lang', 'en']);
    expect([status, parse(stdout).map(({ id }) => id)]).toEqual([1, [path('b.txt')]]);
    expect(stderr).toMatch(/a\.txt.*--encoding/);
  });

  test('stores each document once in a project, and makes none for a missing file', async () => {
    const path = folderWith({ 'a.txt': 'Hi!\nYou?\nNo!!\n', 'a.docs': 'chat\tone\nchat\tone\nnews\ttwo\n' });
    expect(genrewise(['features', path('none.txt'), '--lang', 'en', '--project', path('p')]).status).toBe(1);
    expect(existsSync(path('p'))).toBe(false);
    const args = ['features', path('a.txt'), '--docs', path('a.docs'), '--lang', 'en', '--project', path('p')];
    expect([genrewise(args).status, genrewise(args).status]).toEqual([0, 0]);
    const stored = await withProject(path('p'), {}, ({ db }) =>
      db.prepare('SELECT exclamation, second_person FROM signals').raw().all(),
    );
    expect(stored).toEqual([
      [1, 1],
      [2, 0],
    ]);
  });

  test('keeps the order of a large input on threads', () => {
    const path = folderWith({
      'a.jsonl': jsonLines(Array.from({ length: 600 }, (_, at) => `${'!'.repeat(at)}${' '.repeat(9000)}a`)),
    });
    const lines = parse(genrewise(['features', path('a.jsonl'), '--lang', 'en', '--threads', '2']).stdout);
    expect(lines.map(({ counts }) => counts.exclamation)).toEqual([...Array(600).keys()]);
  });
});

describe('topics', () => {
  const path = folderWith({
    'small.jsonl': planted(80, 40),
    'large.jsonl': planted(2600, 100),
    'odd.jsonl': jsonLines(['', '!!!', 'cat dog', 'SEA1 sea2 sea3 sea4']),
  });
  const learn = (input: string, out: string, ...more: string[]) =>
    genrewise(['topics', 'learn', path(input), '--lang', 'en', '--topics', '4', '--out', path(out), ...more]);

  test('are learnt, shown and inferred', () => {
    expect(learn('small.jsonl', 'model').status).toBe(0);
    const { topics } = JSON.parse(genrewise(['topics', 'show', path('model'), '--json', '--words', '5']).stdout);
    const subjects = topics.map(({ words }: { words: { word: string }[] }) => words[0].word.replace(/\d+/, ''));
    expect(subjects.toSorted()).toEqual(SUBJECTS.toSorted());
    for (const [at, { words, documents, coherence }] of topics.entries()) {
      expect([words.length, documents.length, SUBJECTS[documents[0].id.slice(1) % 4]]).toEqual([5, 3, subjects[at]]);
      expect(coherence).toBeGreaterThan(0.2);
    }
    expect(genrewise(['topics', 'show', path('model')]).stdout).toContain(`% of ${topics[0].documents[0].id}`);

    const inferred = parse(genrewise(['topics', 'infer', path('odd.jsonl'), '--model', path('model')]).stdout);
    expect(inferred.map(({ empty }) => empty)).toEqual([true, true, true, undefined]);
    expect(inferred[3].topics[subjects.indexOf('sea')]).toBeGreaterThan(0.7);
    for (const line of inferred)
      expect(line.topics.reduce((sum: number, share: number) => sum + share)).toBeCloseTo(1, 6);
  });

  test('have the same bytes at any thread count', () => {
    const [one, three] = ['1', '3'].map((threads) => {
      learn('large.jsonl', threads, '--threads', threads, '--iterations', '10', '--sample-words', '210000');
      return readFileSync(path(threads));
    });
    expect(one.equals(three)).toBe(true);
  });

  test('flag empty documents when learning', () => {
    expect(learn('odd.jsonl', 'odd.model').stderr).toMatch(/2 of 4 documents are empty/);
  });

  test('are not written from no words, or over an input', () => {
    const { status, stderr } = genrewise(
      ['topics', 'learn', '--lang', 'en', '--topics', '2', '--out', path('none')],
      'the !!!',
    );
    expect([status, existsSync(path('none'))]).toEqual([1, false]);
    expect(stderr).toMatch(/no words to learn topics from/);
    expect(learn('small.jsonl', 'small.jsonl').status).toBe(2);
    expect(readFileSync(path('small.jsonl'), 'utf8')).toBe(planted(80, 40));
  });

  test('are not read from another kind of file', () => {
    const { status, stderr } = genrewise(['topics', 'show', path('small.jsonl')]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/not a genrewise model/)]);
  });
});
