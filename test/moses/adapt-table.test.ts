import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DOCUMENTS_END, DOCUMENTS_START, pairRow } from '../../src/models/phrases/record.js';
import { type AdaptTableOptions, adaptTable } from '../../src/moses/adapt-table/adapt-table.js';
import { idsOf, readAtomCorpus } from '../../src/moses/adapt-table/atom-corpus.js';
import { atomsOf } from '../../src/moses/adapt-table/atoms.js';
import { PairFinder } from '../../src/moses/adapt-table/cooccurrence.js';
import { demo, linesIn, textOf } from '../experiment/support.js';
import { folderWith, genrewise } from '../support/index.js';

const languages = { from: 'de', to: 'en', threads: 1 };
const TABLE = 'gericht ||| court ||| 0.5 0.5\ngericht ||| dish ||| 0.5 0.5\ngericht ||| zebra ||| 0.5 0.5\n';

async function adapted(table: string | Uint8Array, options: Partial<AdaptTableOptions> = {}, genre = 'recipes') {
  const at = folderWith({ table, like: textOf(linesIn('dev', 'de', genre)) });
  const files = { corpus: [demo('train')], like: at('like'), out: at('out') };
  const summary = await adaptTable(at('table'), { ...languages, ...files, ...options }).catch((error) => {
    expect(existsSync(at('out'))).toBe(false);
    throw error;
  });
  return { summary, text: readFileSync(at('out'), 'latin1') };
}

describe('adapt-table', () => {
  it('refuses a corpus that the table was not made from, and writes nothing', async () => {
    await expect(adapted(TABLE.replace('dish', 'yak'))).rejects.toThrow('67% of the pairs are not in the corpus');
  });

  it.each(['topic', 'provenance'] as const)('prefers the translation that suits the text by %s', async (space) => {
    const scoresFor = async (genre: string) => {
      const { text, summary } = await adapted(TABLE, { vectors: [space] }, genre);
      const [court, dish, zebra] = text.split('\n').map((row) => Number(row.split(' ').at(-1)));
      expect(summary).toMatchObject({ rows: 3, unfound: 1, originalScores: 2, scores: [{ neutral: zebra }] });
      return { court, dish, zebra };
    };
    const [recipes, news] = [await scoresFor('recipes'), await scoresFor('news')];
    expect(recipes.dish).toBeGreaterThan(recipes.zebra);
    expect(recipes.zebra).toBeGreaterThan(recipes.court);
    expect(news.court).toBeGreaterThan(news.dish);
  });

  it('changes no other byte', async () => {
    const rows = [
      '\xef\xbb\xbfGericht ||| court ||| 1 1e-05@  ||| 0-0 ||| 1 1 1 ||| ||| {{Key 1}}\r\n',
      '\n',
      'f\xfcr\t|||\tfor\t|||\t1.000 0@\t\n',
      'f\xc3\xbcr|APPR ||| for|IN ||| .5 2.718@',
    ].join('');
    const { text, summary } = await adapted(Buffer.from(rows.replaceAll('@', ''), 'latin1'), {
      vectors: ['genre'],
    });
    expect(text.replace(/ 0\.\d+/g, '@')).toBe(rows);
    expect(summary).toMatchObject({ rows: 3, unfound: 1 });
  });

  it.each([
    ['Don’t say “E-Mail”…', 'don &apos;t say &quot; e @-@ mail &quot; ...'],
    ['(3,5%) "Größe"', "-LRB- 3 @,@ 5 % -RRB- `` gro\u0308ße ''"],
    ['我们喜欢 A|B', '我们 喜欢 a &#124; b'],
    ['İstanbul ΟΔΟΣ', 'istanbul οδοσ'],
  ])('reads %s as a tokeniser wrote it', (raw, tokenized) => {
    expect(tokenized.split(' ').flatMap(atomsOf)).toEqual(atomsOf(raw));
  });

  it('finds the documents that a plain search finds, also for long phrases', async () => {
    const words = (minLength: number, maxLength: number) =>
      fc
        .array(fc.constantFrom('a', 'a', 'a', 'b'), { minLength, maxLength, size: 'max' })
        .map((list) => list.join(' '));
    const pairs = fc.sample(fc.tuple(words(1, 12), words(1, 12)), { seed: 1, numRuns: 12 });
    const at = folderWith({
      'c.de': textOf(pairs.map(([source]) => source)),
      'c.en': textOf(pairs.map(([, target]) => target)),
      'c.docs': textOf([...pairs.keys()].map(String)),
    });
    const corpus = await readAtomCorpus([at('c')], languages);
    const finder = new PairFinder(corpus);
    const agrees = (source: string, target: string) => {
      const isFound = finder.findPair(idsOf(corpus.source, source), idsOf(corpus.target, target));
      const { record } = finder;
      const found = isFound
        ? record.subarray(record[pairRow(0) + DOCUMENTS_START], record[pairRow(0) + DOCUMENTS_END])
        : [];
      const expected = [...pairs.keys()].filter((at) => pairs[at][0].includes(source) && pairs[at][1].includes(target));
      expect(new Set(found)).toEqual(new Set(expected));
    };
    fc.assert(fc.property(words(1, 10), words(1, 10), agrees), { seed: 1, numRuns: 1000 });
    for (const [source, target] of pairs) agrees(source, target);
  });

  it.each([
    ['', 'no rows'],
    [`${TABLE}a ||| b ||| 1\n`, 'table:4: the row has 1 scores, not 2'],
    ['Das ist kein Tisch.\n', 'table:1: expected'],
    [Buffer.from(`\ufeff${TABLE}`, 'utf16le'), 'UTF-16'],
  ])('refuses a bad table and writes nothing (%#)', async (table, message) => {
    await expect(adapted(table)).rejects.toThrow(message);
  });

  it('refuses a text in the target language', async () => {
    await expect(adapted(TABLE, { like: demo('dev.en') })).rejects.toThrow('must be in "de"');
  });

  it('works on a corpus of one line, says what to change, and never overwrites its table', () => {
    const at = folderWith({ table: TABLE, 'c.de': 'Das Gericht.\n', 'c.en': 'The dish or court.\n' });
    const args = ['adapt-table', at('table'), '--corpus', at('c'), '--like', at('c.de'), '--from', 'de', '--to', 'en'];
    const { stdout, stderr } = genrewise([...args, '--out', '-']);
    expect(stderr).toContain('num-features=4');
    expect(stdout).toMatch(/^gericht \|\|\| dish \|\|\| 0.5 0.5 [\d.]+ [\d.]+$/m);
    expect(genrewise([...args, '--out', at('table')]).status).toBe(2);
  });
});
