import { expect, it } from 'vitest';
import { languageMatch, SAME_TAG, SIBLING_REGIONS } from '../../src/formats/languages.js';
import { fileWith, textsIn, tmxWith } from './support.js';

it.each([
  ['no', 'nb'],
  ['fra', 'fr'],
  ['uz_UZ.UTF-8@cyrillic', 'uz-Cyrl-UZ'],
  ['Polish', 'PL'],
])('takes %s for %s', (one, other) => {
  expect(languageMatch(one, other)).toBe(SAME_TAG);
});

it('ranks tags by their likely script', () => {
  expect(languageMatch('zh-Hant', 'zh-HK')).toBeGreaterThan(SIBLING_REGIONS);
  expect(languageMatch('zh', 'zh-CN')).toBeGreaterThan(languageMatch('zh', 'zh-TW'));
  expect([languageMatch('zh-Hant', 'zh-SG'), languageMatch('zh-CN', 'zh-TW'), languageMatch('no', 'nn')]).toEqual([
    0, 0, 0,
  ]);
});

it('takes another region only from a file that lacks the one asked for', async () => {
  const units = [
    { en: 'car', 'es-MX': 'carro' },
    { en: 'juice', 'es-MX': 'jugo', 'es-ES': 'zumo' },
  ];
  const read = (...some) => textsIn(fileWith('memory.tmx', tmxWith(...some)), { from: 'en', to: 'es-ES' });
  expect(await read(...units)).toEqual([['juice', 'zumo']]);
  expect(await read(units[0])).toEqual([['car', 'carro']]);
});

it.each(['<termNote type="forbidden">true</termNote>', '<termStatus>obsolete</termStatus>'])(
  'drops a term with %s',
  async (status) => {
    const term = (text, note = '<termNote type="forbidden">false</termNote>') =>
      `<tig><term>${text}</term>${note}</tig>`;
    const entry = `<langSet xml:lang="de">${term('Aufzug')}</langSet><langSet xml:lang="en">${term('hoist', status)}${term('lift')}</langSet>`;
    expect(await textsIn(fileWith('terms.tbx', `<martif><termEntry>${entry}</termEntry></martif>`))).toEqual([
      ['Aufzug', 'lift'],
    ]);
  },
);
