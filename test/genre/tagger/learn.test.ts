import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { GenreTagger, learnGenres, loadTagger, tagDocuments } from '../../../src/index.js';
import { demoData } from '../../support/demo-project.js';
import { folderWith, genrewise, readLines } from '../../support/index.js';
import { FRENCH, GIBBERISH, jsonLines, sampleDocuments } from './samples.js';

async function learned(records: object[]) {
  const path = folderWith({ 'train.jsonl': jsonLines(records) });
  const result = await learnGenres([path('train.jsonl')], { out: path('model') });
  return { result, tagger: new GenreTagger(loadTagger(path('model'))) };
}

it('learns genres that carry over to new sentences, and names the evidence', async () => {
  const { result, tagger } = await learned(sampleDocuments(12));
  expect(result.confusion).toEqual([
    [12, 0, 0],
    [0, 12, 0],
    [0, 0, 12],
  ]);
  const tag = tagger.tag('Stir the butter and sugar, then add the milk and bake for an hour.', true);
  expect(tag.genre).toBe('recipe');
  expect(tag.evidence?.map(({ feature }) => feature).join()).toMatch(/"(?:and|butter|sugar|stir|add)"/);
  expect(tagger.tag('Hello! Can you help me, please? I think I lost my key.').genre).toBe('chat');
  for (const text of [FRENCH, GIBBERISH, 'Yes please', '', '!!! 123', '我喜欢猫，也喜欢狗，它们都很可爱。']) {
    expect(tagger.tag(text), text).toMatchObject({ genre: 'unknown', confidence: 0 });
  }
});

it('gives the same answer whatever came before, and whatever the line ends', async () => {
  const { tagger } = await learned(sampleDocuments(6));
  const text = 'The mayor said the sauce was great.\nAdd the plan, okay?';
  const first = tagger.tag(text, true);
  for (const { text: other } of sampleDocuments(3, 2)) tagger.tag(other);
  expect(tagger.tag(`\n${text.replace('\n', '\r\n\r\n')}\n`, true)).toEqual(first);
});

it('reports chance accuracy on random labels, even when each text has a copy', async () => {
  const random = new Random(3);
  const word = () => Array.from({ length: 5 }, () => 'abcdefgh'[random.below(8)]).join('');
  const records = Array.from({ length: 80 }, (_, index) => ({
    genre: `g${index % 2}`,
    text: Array.from({ length: 20 }, word).join(' '),
  }));
  expect((await learned([...records, ...records])).result.accuracy).toBeLessThan(0.7);
});

it('merges spellings of a label, skips the unlabelled, and takes any name as a genre', async () => {
  const names: Record<string, string[]> = { news: ['News', 'news '], chat: ['__proto__'], recipe: ['constructor'] };
  const records = sampleDocuments(6).map((record, index) => ({
    ...record,
    genre: names[record.genre].at(-(index % 2)),
  }));
  const { result } = await learned([...records, { text: 'No label here.' }, { genre: 'News', text: ' ' }]);
  expect(result.genres.map(({ genre, documents }) => [genre, documents])).toEqual([
    ['News', 6],
    ['__proto__', 6],
    ['constructor', 6],
  ]);
  expect(result.skipped).toBe(2);
});

it('learns from one document per genre without a NaN', async () => {
  const { tagger } = await learned(sampleDocuments(1));
  const { confidence } = tagger.tag(sampleDocuments(1)[0].text);
  expect(confidence).toBeGreaterThan(0.3);
  expect(confidence).toBeLessThan(0.9);
});

it('takes labels from subfolders and prints accuracy and a confusion table', () => {
  const path = folderWith(
    Object.fromEntries(sampleDocuments(5).map(({ id, genre, text }) => [`in/${genre}/${id}.txt`, text])),
  );
  const { status, stdout } = genrewise(['learn-genres', path('in'), '--out', path('model')]);
  expect(status).toBe(0);
  expect(stdout).toContain('Cross-validated accuracy: 100.0% (15 documents, 5 folds)');
  expect(stdout).toMatch(/2 news +\. +5 +\./);
});

it('refuses too few genres, and an output that is the input', async () => {
  const one = jsonLines(sampleDocuments(2).slice(0, 2));
  const path = folderWith({ 'one.jsonl': one, 'none.txt': 'Some text.' });
  await expect(learnGenres([path('one.jsonl')], { out: path('model') })).rejects.toThrow('the only genre is "news"');
  await expect(learnGenres([path('none.txt')], { out: path('model') })).rejects.toThrow('no document has both');
  await expect(learnGenres([path('one.jsonl')], { out: path('one.jsonl') })).rejects.toThrow('also an input');
  expect(existsSync(path('model'))).toBe(false);
  expect(readFileSync(path('one.jsonl'), 'utf8')).toBe(one);
});

it('writes the same bytes on two threads, and learns the genres of the demo corpus', { timeout: 60_000 }, async () => {
  const [lines, marks] = [await readLines(demoData('train.en')), await readLines(demoData('train.docs'))];
  // Overlapping documents give enough work for threads to start.
  const records = marks.map((mark, at) => ({ genre: mark.split('\t')[0], text: lines.slice(at, at + 12).join('\n') }));
  const path = folderWith({ 'train.jsonl': jsonLines(records) });
  for (const threads of [1, 2])
    await learnGenres([path('train.jsonl')], { out: path(`${threads}`), threads, folds: 2 });
  expect(readFileSync(path('1')).equals(readFileSync(path('2')))).toBe(true);
  const { tags = [] } = await tagDocuments([demoData('test.en')], { docs: demoData('test.docs'), model: path('1') });
  expect(tags.length).toBeGreaterThan(3);
  expect(tags.map(({ genre }) => genre)).toEqual(tags.map(({ id }) => id.split('-')[0]));
});
