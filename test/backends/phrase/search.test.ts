import { expect, it } from 'vitest';
import { FeatureLayout } from '../../../src/backends/phrase/features/layout.js';
import { Decoder } from '../../../src/backends/phrase/search/decoder.js';
import { Random } from '../../../src/core/random.js';

const TARGET_WORDS = 4;
const BEGIN = TARGET_WORDS + 1;
const layout = new FeatureLayout({
  tables: [{ name: 'T', size: 1 }],
  languageModels: [{ name: 'L', size: 1 }],
  copyValue: -100,
});

function randomCase(seed) {
  const random = new Random(seed);
  const logs = (length) => Array.from({ length }, () => Math.fround(-3 * random.next()));
  const length = 1 + random.below(5);
  const pairs = [];
  for (let start = 0; start < length; start++) {
    for (let end = start + 1; end <= Math.min(length, start + 3); end++) {
      for (let count = random.below(3); count > 0; count--) {
        pairs.push({
          start,
          end,
          words: Array.from({ length: 1 + random.below(2) }, () => random.below(TARGET_WORDS)),
          scores: logs(7),
        });
      }
    }
  }
  // Row and column 0 are for unknown words, and the last column is the end of the sentence.
  const bigrams = Array.from({ length: BEGIN + 1 }, () => logs(TARGET_WORDS + 2));
  const weights = Float64Array.from({ length: layout.size }, () => random.next());
  return { length, pairs, bigrams, weights, limit: random.below(5) };
}

function modelsOf({ pairs, bigrams, weights }) {
  const entryOf = (own) => ({
    size: own.length,
    fluencies: new Float32Array(own.length),
    scores: Float32Array.from(own.flatMap(({ scores }) => scores)),
    targetWords: Int32Array.from(own.flatMap(({ words }) => [words[0], words[1] ?? 0])),
    targetStart: (pair) => 2 * pair,
    targetLength: (pair) => own[pair].words.length,
    links: () => [],
  });
  const lookUp = (_, start) =>
    [1, 2, 3].map((size) => entryOf(pairs.filter((pair) => pair.start === start && pair.end === start + size)));
  const model = {
    beginState: BEGIN,
    emptyState: 0,
    nextState: 0,
    score(state, word) {
      this.nextState = word + 1;
      return bigrams[state][word + 1];
    },
    scoreEnd: (state) => bigrams[state][TARGET_WORDS + 1],
  };
  return { tables: [{ limit: 20, lookUp }], languageModels: [model], weights };
}

/** The best score of every translation, from all orders of all segmentations, by the rules of Moses. */
function bruteForce({ length, pairs, bigrams, weights, limit }) {
  const options = [...pairs];
  for (let start = 0; start < length; start++) {
    if (pairs.some((pair) => pair.start === start && pair.end === start + 1)) continue;
    options.push({ start, end: start + 1, words: [-1], scores: new Array(7).fill(0), isCopy: true });
  }
  const [word, phrase, unknown, distortion] = weights;
  const best = new Map();
  function extend(covered, last, state, score, text) {
    const gap = covered.indexOf(false);
    if (gap < 0)
      best.set(text, Math.max(best.get(text) ?? -Infinity, score + weights[11] * bigrams[state][TARGET_WORDS + 1]));
    for (const option of options) {
      const { start, end, words, scores, isCopy } = option;
      const jump = Math.abs(start - (last?.end ?? 0));
      if (covered.slice(start, end).includes(true) || jump > limit || (start !== gap && end - gap > limit)) continue;
      const way = jump === 0 ? 0 : end === last?.start ? 1 : 2;
      let gain =
        phrase - word * words.length - distortion * jump - (isCopy ? 100 * unknown : 0) + weights[10] * scores[0];
      gain += weights[4 + way] * scores[1 + way] + (last ? weights[7 + way] * last.scores[4 + way] : 0);
      words.forEach((id, at) => {
        gain += weights[11] * bigrams[at === 0 ? state : words[at - 1] + 1][id + 1];
      });
      const now = covered.map((done, at) => done || (at >= start && at < end));
      extend(now, option, words.at(-1) + 1, score + gain, `${text} ${isCopy ? `c${start}` : words.join(' ')}`);
    }
  }
  extend(new Array(length).fill(false), undefined, BEGIN, 0, '');
  return [...best.values()].sort((one, other) => other - one);
}

function decode(example, count, sentence = {}) {
  const settings = {
    distortionLimit: example.limit,
    stackSize: 1e4,
    popLimit: 1e4,
    beam: 1e9,
    optionMargin: 1e9,
    isExact: true,
  };
  const words = new Int32Array(example.length);
  const copies = Array.from(words, (_, at) => `c${at}`);
  return new Decoder(layout, settings, () => -1).decode(
    { words, copies, walls: [], forced: [], ...sentence },
    modelsOf(example),
    count,
  );
}

it('finds the best translations that brute force finds, in order', () => {
  for (let seed = 0; seed < 200; seed++) {
    const example = randomCase(seed);
    const expected = bruteForce(example).slice(0, 5);
    expect(decode(example, 1)[0].score).toBeCloseTo(expected[0], 3);
    expect(
      decode(example, 100)
        .slice(0, 5)
        .map(({ score }) => score),
    ).toEqual(expected.map((score) => expect.closeTo(score, 3)));
  }
});

it('keeps a forced span whole, and reorders nothing across a wall', () => {
  for (let seed = 0; seed < 100; seed++) {
    const example = { ...randomCase(seed), length: 6, limit: 6 };
    for (const { starts, ends } of decode(example, 20, {
      walls: [3],
      forced: [{ start: 1, end: 3, targets: [['term']] }],
    })) {
      expect(ends[starts.indexOf(1)]).toBe(3);
      expect(starts.slice(0, 2).sort()).toEqual([0, 1]);
      expect(starts[2]).toBe(3);
    }
  }
});

it('covers every word of a sentence far longer than its coverage window', () => {
  const [{ starts, ends }] = decode({ ...randomCase(3), length: 70, limit: 3 }, 1);
  expect(
    starts
      .flatMap((start, at) => Array.from({ length: ends[at] - start }, (_, word) => start + word))
      .sort((a, b) => a - b),
  ).toEqual([...new Array(70).keys()]);
});
