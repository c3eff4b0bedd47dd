import { readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packLink, rowAt, rowCount } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { formatLinks } from '../../../src/models/alignment/pharaoh.js';
import type { NgramData } from '../../../src/models/language/ngram-data.js';
import { NgramModel } from '../../../src/models/language/ngram-model.js';
import { exportCorpus } from '../../../src/project/corpora/export-corpus.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { importPairs } from '../../../src/project/corpora/import-pairs.js';
import { removeCorpus } from '../../../src/project/corpora/remove.js';
import { withProject } from '../../../src/project/database/project.js';
import { holdOutDevSet } from '../../../src/project/dev/held-out.js';
import { withAutomaticText } from '../../../src/project/training/automatic.js';
import { cachedModel } from '../../../src/project/training/cache.js';
import { trainingCorpus } from '../../../src/project/training/corpus.js';
import { documentFeatures } from '../../../src/project/training/document-features.js';
import { backgroundLanguageModel } from '../../../src/project/training/language-model.js';
import { trainingLinks } from '../../../src/project/training/links.js';
import { untrainedCorpora } from '../../../src/project/training/plan.js';
import { trainProject } from '../../../src/project/training/train.js';
import { folderWith, root } from '../../support/index.js';
import { cacheFiles, deEn, query, sampleStem } from '../sample.js';

const one = { threads: 1 };

function knows(data: NgramData, word: number) {
  const model = new NgramModel(data);
  return model.score(model.emptyState, word) > model.score(model.emptyState, -1);
}

async function trained(files: Record<string, string> = {}, options = {}) {
  const path = folderWith({ ...sampleStem('a', 200), ...files });
  await importCorpora(path('p'), [path('a')], { ...deEn, ...options });
  await trainProject(path('p'), one);
  return path;
}

/** Each training pair as `source | target | links`. */
const pairsOf = (folder: string, extend = (project) => project) =>
  withProject(folder, {}, async (opened) => {
    const project = extend(opened);
    const { source, target } = await trainingCorpus(project, one);
    const links = await trainingLinks(project, one);
    const [sources, targets] = [source, target].map(({ vocabulary, sentences }) => {
      const words = new Vocabulary(vocabulary).words();
      return Array.from({ length: rowCount(sentences) }, (_, row) => [...rowAt(sentences, row)].map((id) => words[id]));
    });
    return sources.map(
      (words, row) => `${words.join(' ')} | ${targets[row].join(' ')} | ${formatLinks(rowAt(links, row))}`,
    );
  });

const baseFiles = (folder: string) =>
  Object.keys(cacheFiles(folder))
    .filter((name) => name.startsWith('base-'))
    .map((name) => `${name} ${statSync(`${folder}/cache/${name}`).mtimeMs}`);

describe('train', () => {
  it('stores links, signals and topics, and the target side only when asked', async () => {
    const path = await trained();
    for (const [source, links] of query(path('p'), 'SELECT source, links FROM pairs') as string[][]) {
      expect(links).toBe(
        source
          .split(' ')
          .map((_, at) => `${at}-${at}`)
          .join(' '),
      );
    }
    const exclamations = `SELECT DISTINCT label, side, s.exclamation FROM signals s JOIN document_overview ON id = document_id`;
    expect(query(path('p'), exclamations).join(' ')).toBe('farm,source,10 office,source,0');
    const sums = query(
      path('p'),
      'SELECT round(sum(proportion), 3), count(words) FROM document_topics GROUP BY id, side',
    );
    expect(sums).toEqual(Array(20).fill([1, 5]));

    const { signals, topics } = await withProject(path('p'), { write: true }, (p) =>
      documentFeatures(p, 'target', one),
    );
    const tokens = readFileSync(path('a.en'), 'utf8').split('\n').slice(0, 10).join(' ').split(' ').length;
    expect(signals[0]).toBeCloseTo(10 / tokens);
    expect([signals.length, topics.length]).toEqual([20 * 7, 20 * 5]);
    expect(query(path('p'), "SELECT count(*) FROM topics WHERE side = 'target'")).toEqual([[20]]);
  });

  it('remembers settings, and redoes only what a changed one touches', async () => {
    const path = await trained();
    const before = baseFiles(path('p'));
    await trainProject(path('p'), { ...one, topics: 2, order: 3 });
    expect((await trainProject(path('p'), one)).settings).toMatchObject({ topics: 2, order: 3 });
    expect(baseFiles(path('p'))).toEqual(expect.arrayContaining(before));
    expect(query(path('p'), 'SELECT DISTINCT topic FROM document_topics').flat()).toEqual([0, 1]);
    expect(await withProject(path('p'), {}, (project) => backgroundLanguageModel(project))).toMatchObject({ order: 3 });
    await trainProject(path('p'), { ...one, seed: 2 });
    expect(baseFiles(path('p')).filter((file) => before.includes(file))).toEqual([]);
  });

  it('applies the earlier models to a little added text, and learns again from much or with full', async () => {
    const path = await trained({ 'b.tsv': 'hund zebra katze !\tdog zebra cat !\n', ...sampleStem('c', 100, 3) });
    const before = baseFiles(path('p'));
    await importCorpora(path('p'), [path('b.tsv')]);
    expect(await withProject(path('p'), {}, untrainedCorpora)).toMatchObject([{ name: 'b.tsv' }]);
    expect(await pairsOf(path('p'))).toHaveLength(200);
    expect(await trainProject(path('p'), one)).toMatchObject({ segments: 201, addedSegments: 1 });
    expect(baseFiles(path('p'))).toEqual(before);
    expect((await pairsOf(path('p'))).at(-1)).toMatch(/^hund zebra katze ! \| dog zebra cat ! \| 0-0 .*2-2 3-3$/);
    const counts = 'SELECT count(*) FROM alignments UNION ALL SELECT count(*) FROM topics';
    expect(query(path('p'), counts).flat()).toEqual([201, 21]);

    expect(await trainProject(path('p'), { ...one, full: true })).toMatchObject({ segments: 201, addedSegments: 0 });
    await importCorpora(path('p'), [path('c')]);
    expect(await trainProject(path('p'), one)).toMatchObject({ segments: 301, addedSegments: 0 });
    expect(query(path('p'), counts).flat()).toEqual([301, 31]);
  });

  it('gives monolingual text to the vocabulary and the language model alone', async () => {
    const path = await trained({ 'more.en': 'dog giraffe !\n' });
    const before = baseFiles(path('p'));
    const load = () =>
      withProject(path('p'), {}, async (project) => ({
        words: new Vocabulary((await trainingCorpus(project)).target.vocabulary).words(),
        model: await backgroundLanguageModel(project),
      }));
    const without = await load();
    await importCorpora(path('p'), [], { mono: [path('more.en')] });
    expect(await trainProject(path('p'), one)).toMatchObject({ segments: 200 });
    const { words, model } = await load();
    expect(words).toEqual([...without.words, 'giraffe']);
    expect(knows(model, words.length - 1)).toBe(true);
    expect(baseFiles(path('p'))).toEqual(before);
  });

  it('keeps automatic pairs out, and adds them with their own tokens and links on request', async () => {
    const path = await trained();
    const original = cacheFiles(path('p'));
    const tokens = { source: ['hund', '<b>'], target: ['<b>', 'hound'] };
    const pair = {
      source: 'Hund<b>',
      target: '<b>Hound',
      alignment: { tokens, links: [packLink(1, 0), packLink(0, 1)] },
    };
    await withProject(path('p'), { write: true }, (project) =>
      importPairs(project, [[pair]], { name: 'round 1', kind: 'automatic' }),
    );
    await trainProject(path('p'), { ...one, full: true });
    expect(cacheFiles(path('p'))).toEqual(original);
    expect(await pairsOf(path('p'))).toHaveLength(200);
    expect((await pairsOf(path('p'), withAutomaticText)).at(-1)).toBe('hund <b> | <b> hound | 0-1 1-0');
    await withProject(path('p'), {}, async (project) => {
      const { documents } = await trainingCorpus(withAutomaticText(project));
      expect([...documents.isAutomatic.slice(-2)]).toEqual([0, 1]);
      expect(documents.labels).toEqual(['farm', 'office', 'round 1']);
    });
    await removeCorpus(path('p'), 'round 1');
    expect(await pairsOf(path('p'), withAutomaticText)).toHaveLength(200);
  });

  it('uses supplied links as they are on tokenised text, past skipped pairs', async () => {
    const path = folderWith({ 'a.de': 'A &quot;b\n\nc\u00a0d e\n', 'a.en': 'X y\nz\nw\n', links: '1-0 0-1\n\n1-0\n' });
    await importCorpora(path('p'), [path('a')], { ...deEn, tokenized: true, alignment: path('links') });
    await expect(trainProject(path('p'), { splitCompounds: true })).rejects.toThrow('cannot be split');
    await trainProject(path('p'), one);
    expect(await pairsOf(path('p'))).toEqual(['A &quot;b | X y | 0-1 1-0', 'c\u00a0d e | w | 1-0']);
  });

  it('carries links between the words of raw text over to its tokens', async () => {
    const path = folderWith({ 'a.tsv': 'ja, (zwei) haus!\tyes, house two.\n', links: '0-0 1-2 2-1\n' });
    await importCorpora(path('p'), [path('a.tsv')], { ...deEn, alignment: path('links') });
    await trainProject(path('p'), one);
    expect(await pairsOf(path('p'))).toEqual(['ja , ( zwei ) haus ! | yes , house two . | 0-0 1-1 3-3 5-2']);
  });

  it('carries supplied links over to reordered tokens', async () => {
    const path = await trained();
    const links = [packLink(0, 0), packLink(1, 1), packLink(2, 3), packLink(3, 4), packLink(4, 2)];
    const pair = { source: 'Ich habe das Buch gelesen.', target: 'I have read the book.', alignment: { links } };
    await withProject(path('p'), { write: true }, (p) => importPairs(p, [[pair]], { name: 'x', kind: 'automatic' }));
    await trainProject(path('p'), { ...one, reorderClauses: true });
    expect((await pairsOf(path('p'), withAutomaticText)).at(-1)).toMatch(
      /habe gelesen das Buch .* \| 0-0 1-1 2-2 3-3 4-4$/i,
    );
  });

  it('learns from held-out documents too, and notices edits made in SQLite', async () => {
    const path = await trained();
    await withProject(path('p'), { write: true }, holdOutDevSet);
    expect(await trainProject(path('p'), one)).toMatchObject({ documents: 20, segments: 200 });
    expect(query(path('p'), "SELECT count(*), count(links) FROM pairs WHERE kind = 'dev'")).toEqual([[20, 20]]);
    query(path('p'), 'UPDATE documents SET held_out = 0');
    query(path('p'), "UPDATE segments SET target = 'mended' WHERE line = 2");
    query(path('p'), 'DELETE FROM segments WHERE line = 1');
    const pairs = await pairsOf(path('p'));
    expect(pairs).toHaveLength(199);
    expect(pairs[0]).toContain('| mended |');
  });

  it('loads fresh models without the table of segments', async () => {
    const path = await trained({ 'b.tsv': 'hund\tdog\n' });
    await importCorpora(path('p'), [path('b.tsv')]);
    await trainProject(path('p'), one);
    const pairs = await pairsOf(path('p'));
    query(path('p'), 'ALTER TABLE segments RENAME TO hidden');
    expect(await pairsOf(path('p'))).toEqual(pairs);
    await withProject(path('p'), {}, (p) => Promise.all([documentFeatures(p, 'source'), backgroundLanguageModel(p)]));
  });

  it('gives the same bytes at any thread count', async () => {
    const path = folderWith();
    for (const threads of [1, 2]) {
      await importCorpora(path(`p${threads}`), [`${root}/data/demo/train`], deEn);
      await trainProject(path(`p${threads}`), { threads });
    }
    expect(cacheFiles(path('p2'))).toEqual(cacheFiles(path('p1')));
  });
});

describe('cachedModel', () => {
  it('builds again for another format version or dependency, and only then', async () => {
    const path = await trained();
    let builds = 0;
    const get = (version: number, dependsOn: string) =>
      withProject(path('p'), {}, (project) =>
        cachedModel(project, { name: 'test', format: { kind: 'test', version }, dependsOn }, async () => ++builds),
      );
    expect([await get(1, 'a'), await get(1, 'a'), await get(2, 'a'), await get(2, 'b')]).toEqual([1, 1, 2, 3]);
  });
});

describe('export-corpus', () => {
  it('gives back the files that were imported, or the part with one label', async () => {
    const path = await trained();
    await exportCorpus(path('p'), { out: path('out') });
    for (const end of ['de', 'en', 'docs'])
      expect(readFileSync(path(`out.${end}`))).toEqual(readFileSync(path(`a.${end}`)));
    expect(await exportCorpus(path('p'), { out: path('farm.tmx'), label: 'farm' })).toMatchObject({ pairs: 100 });
  });

  it('writes tokens and links that import again as the same training pairs', async () => {
    const path = await trained();
    await exportCorpus(path('p'), { out: path('out'), alignment: path('out.align') });
    await importCorpora(path('q'), [path('out')], { ...deEn, tokenized: true, alignment: path('out.align') });
    expect(await pairsOf(path('q'))).toEqual(await pairsOf(path('p')));
    const onTheProject = { out: path('out'), alignment: path('p', 'project.sqlite') };
    await expect(exportCorpus(path('p'), onTheProject)).rejects.toThrow('also an input');
  });
});
