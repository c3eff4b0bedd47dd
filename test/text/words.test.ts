import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lowerCase } from '../../src/text/case.js';
import { primaryLanguage } from '../../src/text/language.js';
import { escapeMoses, unescapeMoses } from '../../src/text/moses-escape.js';
import { foldArabic } from '../../src/text/normalize.js';
import { stemmerFor, stopWordsFor } from '../../src/text/stem.js';

test('language tags are read in any case and with either separator', () => {
  expect(['de', 'EN-gb', 'pt_BR'].map(primaryLanguage)).toEqual(['de', 'en', 'pt']);
});

test('lower case follows the language of the text', () => {
  expect(lowerCase('İYİ ILIK', 'TR-tr')).toBe('iyi ılık');
  expect(lowerCase('ILIK', 'en')).toBe('ilik');
  expect(lowerCase('Maße', 'de')).not.toBe(lowerCase('Masse', 'de'));
});

test('Arabic words match without their vowel signs', () => expect(foldArabic('كَتَبَ')).toBe('كتب'));

test('Moses escapes hide reserved characters and can be undone', () => {
  expect(escapeMoses(`<a> [R&D] | "it's"`)).toBe('&lt;a&gt; &#91;R&amp;D&#93; &#124; &quot;it&apos;s&quot;');
  const text = fc.array(fc.constantFrom(...`&|<>'"[];a#`, '&amp;', '&lt;', '&#124;')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (line) => unescapeMoses(escapeMoses(line)) === line),
    { seed: 1 },
  );
});

test.each([
  ['en', 'Connected', 'connecting', 'contain'],
  ['de', 'Häuser', 'Haus', 'Hase'],
  ['fr', 'chanter', 'chantez', 'changer'],
  ['es', 'gatos', 'gato', 'gasto'],
  ['it', 'gatti', 'gatto', 'gusto'],
  ['nl', 'boeken', 'boek', 'boer'],
  ['nb', 'bilene', 'bilen', 'bildet'],
  ['pt-BR', 'gatos', 'gato', 'gasto'],
  ['ru', 'книги', 'книга', 'князь'],
  ['sv', 'bilarna', 'bilar', 'bilder'],
  ['uk', 'книги', 'книга', 'князь'],
  ['ar', 'والكتاب', 'كتاب', 'كلب'],
  ['fi', 'kirjastossa', 'kirjasto', 'kirkko'],
])('%s stems join %s and %s, but not %s', (language, word, relative, stranger) => {
  const stem = stemmerFor(language);
  expect(stem(word)).toBe(stem(relative));
  expect(stem(word)).not.toBe(stem(stranger));
});

test.each([
  ['en', "'t"],
  ['EN-us', 'the'],
  ['de', 'und'],
  ['ar', 'في'],
  ['zh', '的'],
  ['no', 'og'],
])('%s has the stop word %s', (language, word) => expect(stopWordsFor(language).has(word)).toBe(true));

test('a language with no list has no stop words', () => expect(stopWordsFor('constructor').size).toBe(0));
