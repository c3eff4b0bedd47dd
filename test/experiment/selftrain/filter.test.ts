import { expect, it } from 'vitest';
import { duplicateKey, faultOfLine, faultOfTranslation } from '../../../src/experiment/selftrain/filter.js';

it.each([
  ['Der Rat hat am 3. Mai mit 12 Stimmen zugestimmt.', undefined],
  ['Er kam, sah sich um, setzte sich an den Tisch, der am Fenster stand, und wartete auf sie.', undefined],
  ['Vielen Dank!', undefined],
  ['Bayern 34 25 7 2 80:17 82', 'table'],
  ['Name\tOrt\tVerein', 'table'],
  ['| Name | Ort | Verein |', 'table'],
  ['Name      Ort      Verein', 'table'],
  ['Wien, Graz, Linz, Salzburg, Sankt Pölten, Bregenz', 'list'],
  ['Start / Politik / Sport / Kultur / Wetter', 'list'],
  ['Impressum', 'short'],
  ['!!!', 'short'],
  ['wort '.repeat(251), 'long'],
  [`ein ${'i'.repeat(50_000)}`, 'long'],
])('finds the fault of line %#', (line, fault) => expect(faultOfLine(line, 'de')).toBe(fault));

it('takes unspaced text for sentences', () => expect(faultOfLine('我喜欢猫，她喜欢狗。', 'zh')).toBeUndefined());

it('drops a translation that is largely copied', () => {
  const tokens = Array.from({ length: 10 }, () => 'a');
  const details = { sourceTokens: tokens, targetTokens: tokens, links: [], phrases: [] };
  expect([1, 7].map((copied) => faultOfTranslation({ ...details, copied }))).toEqual([undefined, 'unknownWords']);
});

it('counts lines as one that differ in case, spacing, digits or composition', () => {
  expect(duplicateKey('Für 12 Euro.')).toBe(duplicateKey(' fu\u0308r  7 euro .'));
  expect(duplicateKey('Für 12 Euro.')).not.toBe(duplicateKey('Für 12 Cent.'));
});
