import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { changedQuantities } from '../../../src/text/facts/compare.js';
import { findFacts, writeFacts } from '../../../src/text/facts/facts.js';
import { withPairedQuotes } from '../../../src/text/quotation-marks.js';
import { root } from '../../support/index.js';

const rewritten = (text, source, target) =>
  writeFacts(text, { start: 0, end: text.length }, findFacts(text, { source, target }), target);

it.each([
  ['de', 'en', '4.812,30 / 0,750 / 1987 / −8', '4,812.30 / 0.750 / 1987 / −8'],
  ['de', 'en', '6 Billionen / 2,5 Mrd.', '6 trillion / 2.5 billion'],
  ['de', 'en', 'der 22. Lauf / 17:45 Uhr / 9 Uhr', "der 22nd Lauf / 5:45 PM / 9 o'clock"],
  ['de', 'en', '7.3.2021 / Version 4.10 / +41 44 555 01 23', 'March 7, 2021 / Version 4.10 / +41 44 555 01 23'],
  ['en', 'de', '12:30 am / 7 pm / 3/4/2021', '0:30 Uhr / 19 Uhr / 3/4/2021'],
  ['en', 'de', '2.5 miles / 8 mV / 40 KiB / 1.5"', '2,5 Meilen / 8 mV / 40 KiB / 1,5"'],
  ['en', 'ja', '3.2 million', '320万'],
  ['zh', 'fr', '3万', '30 000'],
  ['en', 'ru', 'five feet', '5 футов'],
])('writes the facts of %s in %s: %s', (source, target, text, expected) => {
  expect(rewritten(text, source, target).replace(/\s/g, ' ')).toBe(expected);
});

it.each(readdirSync(`${root}/data/facts`).map((name) => name.slice(0, 2)))('reads what it writes in %s', (language) => {
  for (const text of ['1,234,567.89', '-0.125', '7 million', '3.5 billion', '2 trillion', '9:05 pm', '14 miles']) {
    const [source, translation] = [
      { text, language: 'en' },
      { text: rewritten(text, 'en', language), language },
    ];
    expect([translation.text, changedQuantities(source, translation)]).toEqual([
      translation.text,
      { missing: [], added: [], converted: [] },
    ]);
    const other = { text: text.replace(/[1-9]/, '6'), language: 'en' };
    expect(changedQuantities(other, translation).missing).toHaveLength(1);
  }
});

it.each([
  ['en', '" a ” b', '" a " b'],
  ['de', '“ a „ b " c »', '„ a “ b „ c “'],
  ['fr', '« a “ b ” »', '« a “ b ” »'],
  ['en', '“ a', '“ a'],
])('pairs the quotation marks of %s: %s', (language, tokens, expected) => {
  expect(withPairedQuotes(tokens.split(' '), language).join(' ')).toBe(expected);
});
