import { describe, expect, it } from 'vitest';
import { changedQuantities } from '../../../src/text/facts/compare.js';
import { findNames } from '../../../src/text/facts/names.js';
import { findNegations, mayNegate } from '../../../src/text/facts/negations.js';

/** `de: Text` */
const text = (line) => ({ language: line.split(': ', 1)[0], text: line.slice(line.indexOf(': ') + 2) });

describe('changedQuantities', () => {
  it.each([
    ['de: Es kostet 2.499,50 Euro.', 'en: It costs €2,499.50.'],
    ['en: 12,000 people', 'fr: 12\u202f000 personnes'],
    ['de: 4 Billionen', 'en: 4 trillion'],
    ['en: 2.5 million users', 'ja: 250万人のユーザー'],
    ['zh: 1亿2000万', 'en: 120 million'],
    ['de: dreihundertvierundzwanzig Seiten', 'en: 324 pages'],
    ['fr: quatre-vingt-dix-sept ans', 'en: ninety-seven years'],
    ['ru: двадцать пять дней', 'en: 25 days'],
    ['en: at 4:15 pm', 'de: um 16:15 Uhr'],
    ['en: from 11 to 2 pm, or 3–5 pm', 'de: von 11 bis 14 Uhr oder 15–17 Uhr'],
    ['en: <g1>{2}</g1> left', 'de: {1} übrig'],
    ['en: at 4 pm', 'ja: 午後4時に'],
    ['fr: à 16 h 15', 'en: at 4.15pm'],
    ['ar: ٤٥ صفحة', 'hi: ४५ पृष्ठ'],
    ['de: am 24.12.2021', 'en: on December 24, 2021'],
    ['en: the third try', 'de: der 3. Versuch'],
    ['en: Python 3.11', 'de: Python 3.11'],
    ['en: 8 MB', 'ru: 8 МБ'],
    ['en: a file', 'ja: 1 つのファイル'],
    ['de: minus 7 Grad', 'en: -7 degrees'],
  ])('passes %s as %s', (source, translation) => {
    expect(changedQuantities(text(source), text(translation))).toMatchObject({ missing: [], added: [] });
  });

  it.each([
    ['de: 23 Kisten', 'en: 32 boxes', ['23'], ['32']],
    ['de: 23 Kisten', 'en: boxes', ['23'], []],
    ['de: elf Kisten', 'en: twelve boxes', ['elf'], ['twelve']],
    ['de: 4,500 kg', 'en: 4,500 kg', ['4,500 kg'], ['4,500 kg']],
    ['de: 4 Billionen', 'en: 4 billion', ['4 Billionen'], ['4 billion']],
    ['en: 9 mV', 'de: 9 MV', ['9 mV'], ['9 MV']],
    ['en: 9 miles', 'de: 9 Kilometer', ['9 miles'], ['9 Kilometer']],
    ['en: at 4:15 am', 'de: um 16:15 Uhr', ['4:15 am'], ['16:15 Uhr']],
    ['en: at 4 am', 'en: at 4 pm', ['4 am'], ['4 pm']],
    ['en: It is -7 outside', 'de: Es hat 7 draußen', ['-7'], ['7']],
    ['en: version 2.4.1', 'de: Version 2.1.4', ['2.4.1'], ['2.1.4']],
  ])('finds that %s is not %s', (source, translation, missing, added) => {
    expect(changedQuantities(text(source), text(translation))).toMatchObject({ missing, added });
  });
});

it.each([
  ['en: Don’t open the lid.', true, true],
  ['de: Öffnen Sie den Deckel.', false, false],
  ['pl: Nie otwieraj pokrywy.', true, true],
  ['ja: 保存できません', true, true],
  ['fr: Enregistrement impossible', false, true],
  ['en: Failed to save', false, true],
  ['en: Mail no-reply@shop.org about --no-cache', false, false],
  ['sw: si hapa', false, true],
])('finds the polarity of %s', (line, isNegated, mayBe) => {
  const { text: words, language } = text(line);
  expect([findNegations(words, language).length > 0, mayNegate(words, language)]).toEqual([isNegated, mayBe]);
});

it.each([
  ['de: Frau Dr. Stein gab Herrn Wolf Blumen.', ['Stein', 'Wolf']],
  ['de: Er bringt seiner Frau Blumen, Herr Präsident.', []],
  ['en: I miss Paris, said Mr. John Smith.', ['John Smith']],
])('finds the names in %s', (line, names) => {
  const { text: words, language } = text(line);
  expect(findNames(words, language).map(({ start, end }) => words.slice(start, end))).toEqual(names);
});
