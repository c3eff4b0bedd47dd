import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { sum } from '../../../src/core/numbers.js';
import { verdictOf } from '../../../src/genre/tagger/judgement.js';
import { taggerPath } from '../../../src/genre/tagger/model.js';
import { GenreTagger, learnGenres, loadTagger, scoreTagger, tagDocuments } from '../../../src/index.js';
import { folderWith, genrewise, root } from '../../support/index.js';
import { FRENCH, GIBBERISH, jsonLines, sampleDocuments } from './samples.js';

// All texts here are model-written.
const PAGES = [
  ['en', 'how-to', 'Preheat the oven. Mix the flour and the butter in a bowl, add the eggs and bake for 20 minutes.'],
  ['sv', 'narrative', 'En man greps i går kväll efter ett rån i centrala Malmö, säger polisen till tidningen.'],
  ['fi', 'narrative', 'Poliisi kertoi tiistaina, että mies otettiin kiinni maanantaina illalla Oulun keskustassa.'],
  ['fr', 'discussion', "Bonjour, j'ai un problème avec mon pc, il ne démarre plus. Quelqu'un peut m'aider ? Merci"],
];
const DANISH =
  'Det er en god dag for de mange, som har ventet på en afgørelse i sagen om den nye bro. Kommunen har nu besluttet, ' +
  'at arbejdet kan begynde til foråret, og vi kan se frem til en kortere vej til byen, siger borgmesteren.';
const NO_PROSE = [
  ['repetition', 'news '.repeat(30)],
  ['repetition', 'buy cheap watches here '.repeat(12)],
  ['code or data', 'h1 { font-size: large; color: navy; } p.note { border: solid; margin: auto; text-align: left; }'],
  [
    'code or data',
    'def total(prices):\n    """Return the sum of all the prices."""\n    result = sum(prices)\n    return result',
  ],
  ['code or data', '{"name": "lamp", "colour": "red", "tags": ["home", "light"], "price": 12, "stock": true}'],
  ['list', 'Home Shop Brands Offers Stores Careers Press Help Basket Account'],
  ['list', 'carrots, leeks, lentils, rice, soap, candles, string, tea, honey'],
  ['boilerplate', 'This site uses cookies. Please read our privacy policy to learn more. All rights reserved.'],
  ['noise', GIBBERISH],
];

describe('the web tagger', () => {
  const tagger = new GenreTagger(loadTagger('web'));

  it.each(PAGES)('names the language %s and the register %s', (lang, genre, text) => {
    const judgement = tagger.tag(text);
    expect(judgement).toMatchObject({ lang, genre });
    expect(judgement.scores[genre]).toBe(judgement.confidence);
    expect(sum(Object.values(judgement.scores))).toBeCloseTo(1, 2);
  });

  it('does not take a neighbouring language for its own', () => {
    expect(tagger.tag(DANISH)).toMatchObject({ genre: 'unknown', lang: 'da', genres: [], scores: {} });
  });

  it('names the language of a line of Chinese', () => {
    expect(tagger.tag('烤箱预热到200度。把土豆削皮，切成块，加入油和盐拌匀。').lang).toBe('zh');
  });

  it('is small, and is the linear part of the multilingual one', () => {
    expect(statSync(taggerPath('web')).size).toBeLessThan(6e6);
    expect(loadTagger('web-multilingual').head?.encoder).toMatch(/^FacebookAI\/xlm-roberta-base@[\da-f]{40}$/);
    expect(() => new GenreTagger(loadTagger('web-multilingual'))).toThrow('startJudge');
  });
});

describe.each(['default', 'web'])('the tagger %s', (name) => {
  const tagger = new GenreTagger(loadTagger(name));

  it.each(NO_PROSE)('gives %s no genre of prose', (reason, text) => {
    const judgement = tagger.tag(text);
    // Interface text is made of lists.
    if (reason === 'list' && judgement.genre === 'software') return;
    expect(judgement).toMatchObject({ genre: 'unknown', confidence: 0, reason });
  });

  it('judges prose that has capitals, numbers or a word about privacy', () => {
    for (const text of [
      'The Old Man And His Dog Went To The Market In The Morning To Buy A Loaf Of Bread.',
      'Leeds won 3-1 on Saturday, with goals after 12, 47 and 88 minutes, and now have 54 points from 30 games.',
      'The company changed its privacy policy on Monday after complaints, a spokesman said.',
    ]) {
      expect(tagger.tag(text).reason, text).toBeUndefined();
    }
  });
});

it('declines French whose words look English', () => {
  const text = 'Les organisations nationales demandent une conférence sur la situation des populations rurales.';
  expect(new GenreTagger(loadTagger()).tag(text)).toMatchObject({ reason: 'unfamiliar language', lang: 'fr' });
});

it('lists every genre with a fair chance, likeliest first', () => {
  const scores = Float64Array.of(0.35, 0.1, 0.55).map(Math.log);
  expect(verdictOf(['a', 'b', 'c'], scores, 1)).toEqual({
    genre: 'c',
    confidence: 0.55,
    genres: ['c', 'a'],
    scores: { a: 0.35, b: 0.1, c: 0.55 },
  });
});

it('judges code if a genre was learned from code', async () => {
  const code = (index: number) =>
    `for (let row = ${index}; row < limit; row++) { total += price(row) * count; } return total;`;
  const records = [...sampleDocuments(5), ...[1, 2, 3, 4, 5].map((index) => ({ genre: 'code', text: code(index) }))];
  const path = folderWith({ 'train.jsonl': jsonLines(records) });
  await learnGenres([path('train.jsonl')], { out: path('model') });
  expect(new GenreTagger(loadTagger(path('model'))).tag(code(9)).genre).toBe('code');
});

it('names the tagger to use when many documents are in other languages', async () => {
  const english = sampleDocuments(4);
  const path = folderWith({
    'few.jsonl': jsonLines([...english, { text: FRENCH }]),
    'french.jsonl': jsonLines([{ text: FRENCH }]),
    'danish.jsonl': jsonLines([english[0], { text: DANISH }]),
  });
  expect((await tagDocuments([path('few.jsonl')])).advice).toBeUndefined();
  expect((await tagDocuments([path('french.jsonl')])).advice).toMatch(/\(fr\).*faster --model web\./);
  const { stderr } = genrewise(['tag', path('danish.jsonl'), '--model', 'web']);
  expect(stderr).toMatch(/1 of 2 documents .*\(da\).* --model web-multilingual\./);
});

it('scores a tagger against the labels of its input, with unknown as wrong', async () => {
  const [news, , recipe] = sampleDocuments(1);
  const records = [
    { ...news, genre: 'News' },
    { ...recipe, genre: 'instruction' },
    { ...recipe, genre: 'news' },
    { genre: 'news', text: 'Too short' },
    { text: news.text },
  ];
  const path = folderWith({ 'gold.jsonl': jsonLines(records.map(({ genre, text }) => ({ genre, text }))) });
  const result = await scoreTagger([path('gold.jsonl')]);
  expect(result.genres.map(({ genre }) => genre)).toEqual(['instruction', 'news', 'unknown']);
  expect(result).toMatchObject({
    accuracy: 0.5,
    macroF1: (2 / 3 + 1 / 2) / 2,
    skipped: 1,
    confusion: [
      [1, 0, 0],
      [1, 1, 1],
      [0, 0, 0],
    ],
  });
  expect(JSON.parse(genrewise(['tag', path('gold.jsonl'), '--gold']).stdout)).toEqual(result);
});

it('gives the answers of release 0.1.0 with a tagger that it stored', () => {
  const path = folderWith({ model: gunzipSync(readFileSync(join(root, 'test/fixtures/format-1/tagger.model.gz'))) });
  const tagger = new GenreTagger(loadTagger(path('model')));
  expect(sampleDocuments(1, 2).map(({ text }) => tagger.tag(text))).toMatchObject([
    { genre: 'news', confidence: 0.9294, lang: 'en' },
    { genre: 'chat', confidence: 0.9176, lang: 'en' },
    { genre: 'recipe', confidence: 0.9217, lang: 'en' },
  ]);
});
