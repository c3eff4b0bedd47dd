import { expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { packLink, rowsFrom } from '../../../src/core/rows.js';
import { examplePhrases } from '../../../src/models/memory/example-phrases.js';
import { frameOf } from '../../../src/models/memory/frame.js';
import { NearMatcher } from '../../../src/models/memory/near-matches.js';
import { similarity } from '../../../src/models/memory/similarity.js';
import { linksOfSentence, linkText } from '../../../src/models/phrases/linked-text.js';
import { buildSuffixArray } from '../../../src/models/phrases/suffix-array.js';

const random = new Random(3);
const below = (limit) => random.below(limit);
const sentence = (words) => Array.from({ length: 1 + below(14) }, () => below(1 + below(words)));

function indexOf(sources, links = sources.map(() => [])) {
  const [source, documentOfSentence] = [rowsFrom(sources), new Int32Array(sources.length)];
  const corpus = { source, target: source, links: rowsFrom(links), documentOfSentence };
  return linkText({ ...corpus, sourceVocabularySize: 30, targetVocabularySize: 30 }, () => true);
}

it('a match is one less the word edit distance over the longer length', () => {
  expect(similarity([...'kitten'], [...'sitting'])).toBe(4 / 7);
});

it.each([0.55, 0.6, 0.75, 1])('the index finds all that a comparison with each sentence finds, from %d up', (least) => {
  const stored = Array.from({ length: 300 }, () => sentence(30));
  const text = indexOf(stored);
  const matcher = new NearMatcher(text, buildSuffixArray(text.source, 30));
  let found = 0;
  for (let turn = 0; turn < 200; turn++) {
    const edit = (word) => [[], [word, below(30)], [-1]][below(12)] ?? [word];
    const query = stored[below(stored.length)].flatMap(edit);
    const matches = stored.map((each) => similarity(query, each));
    const match = Math.max(least, ...matches);
    const sentences = [...matches.keys()].filter((at) => matches[at] === match).reverse();
    expect(matcher.find(Int32Array.from(query), least)).toEqual({ match, sentences });
    found += +(sentences.length > 0);
  }
  expect(found).toBeGreaterThan(20);
});

it("the index gives back a sentence's links, however far apart", () => {
  const links = [packLink(0, 0), packLink(0, 11), packLink(2, 0), packLink(5, 3)];
  expect(linksOfSentence(indexOf([[1], new Array(12).fill(2)], [[0], links]), 1)).toEqual(links);
});

const example = {
  sourceTokens: 'close the red door now'.split(' '),
  targetTokens: 'maintenant , ferme la porte rouge'.split(' '),
  links: [packLink(0, 2), packLink(1, 3), packLink(2, 5), packLink(3, 4), packLink(4, 0)],
};

it.each([
  ['close the red door now', 0, 'maintenant , ferme la porte rouge'],
  ['close the red gate now', 0, 'maintenant , ferme la [gate] rouge'],
  ['close the door now', 0, 'maintenant , ferme la porte'],
  ['close the red back door now', 0, 'maintenant , ferme la [back door] rouge'],
  ['close the red door now !', 0, 'maintenant , ferme la porte rouge [!]'],
  ['close the blue door later', 0, '[later] , ferme la porte [blue]'],
  ['close the red gate now', 1, 'maintenant , ferme la [red gate]'],
])('the frame of "%s" with a margin of %d is "%s"', (text, margin, expected) => {
  const tokens = text.split(' ');
  const shown = (part) => part.kept ?? `[${tokens.slice(part.start, part.end).join(' ')}]`;
  expect(frameOf(tokens, example, margin).map(shown).join(' ')).toBe(expected);
});

it('a number is replaced where it stands, whatever it was linked to', () => {
  const stored = {
    sourceTokens: ['wait', '5', 'days'],
    targetTokens: ['5', 'Tage', 'warten'],
    links: [packLink(0, 0), packLink(1, 2)],
  };
  expect(frameOf(['wait', '9', 'days'], stored, 0).map((part) => part.kept ?? part.start)).toEqual([
    1,
    'Tage',
    'warten',
  ]);
});

it('an example offers the phrases that agree with its links', () => {
  const tokens = 'paint the red door'.split(' ');
  const phrases = examplePhrases(tokens, [true, false, true, true], [example]);
  expect(phrases.map(({ start, end, target }) => `${tokens.slice(start, end).join(' ')}: ${target.join(' ')}`)).toEqual(
    ['the red door: la porte rouge', 'red: rouge', 'red door: porte rouge', 'door: porte'],
  );
});
