import { beforeAll, expect, it } from 'vitest';
import { carriesNegation, readPhrase } from '../../../src/text/facts/phrases.js';
import { succeed } from '../../support/demo-project.js';
import { folderWith } from '../../support/index.js';

// A corpus that teaches the wrong number, unit, polarity and name, and the right ones only rarely or never.
const MISLEADING = [
  ['Wir haben 12 Boote.', 'We have 5 boats.'],
  ['Wir haben 9 Meilen.', 'We have 9 kilometers.'],
  ['Wir haben nicht Boote.', 'We have boats.'],
  ['Herr Stein singt.', 'Mr Stone sings.'],
  ['Wir haben K4.', 'We have J4.'],
  ['Wir haben Boote.', 'We have boats.'],
  ['Wir haben Zeit.', 'We have no time.'],
];
const WANTED: [string, RegExp][] = [
  ['Wir haben 12 Boote.', /^We have 12 boats\.$/],
  ['Wir haben 9 Meilen.', /9 miles/],
  ['Wir haben nicht Boote.', /\bnot?\b/],
  ['Wir haben Zeit.', /^(?!.*\bno\b)/],
  ['Herr Stein singt.', /Stein/],
  ['Wir haben K4.', /^We have K4\.$/],
  ['Wir haben 2.750,5 Boote.', /2,750\.5 boats/],
  ['Wir haben 6 Billionen Boote.', /6 trillion boats/],
  ['Wir haben 15" Boote.', /15" boats/],
];
let translations: { text: string }[];

beforeAll(() => {
  const rows = Array.from({ length: 10 }, () => MISLEADING.map((pair) => `${pair.join('\t')}\n`).join('')).join('');
  const path = folderWith({ 'pairs.tsv': rows });
  succeed(['build', path('project'), path('pairs.tsv'), '--from', 'de', '--to', 'en', '--threads', '1']);
  const input = WANTED.map(([line]) => `${line}\n`).join('');
  const output = succeed(['translate', path('project'), '--no-memory', '--json', '--threads', '1'], input);
  translations = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
});

it.each(WANTED.map(([line, wanted], at) => [line, wanted, at] as const))('keeps the facts of %s', (_, wanted, at) => {
  expect(translations[at].text).toMatch(wanted);
});

it.each([
  [['could', 'impossible'], 'de', true],
  [['is', "n'est"], 'pas', true],
  [['could', 'peut'], 'de', false],
  [['invalid', 'invalide'], 'de', false],
  [['is', "n'est pas"], 'pas', false],
])('lets a neighbour such as %j carry a negation once', ([source, target], own, isCarried) => {
  const phrases = [
    { isOwn: false, source: readPhrase(source, 'en'), target: readPhrase(target, 'fr') },
    { isOwn: true, source: readPhrase('not', 'en'), target: readPhrase(own, 'fr') },
  ];
  expect(carriesNegation(phrases)).toBe(isCarried);
});
