import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lexicalTableOf } from '../../../scripts/build-tagger/lexical-table.js';
import { Random } from '../../../src/core/random.js';
import { packLink, type Rows, rowAt, rowCount, rowsFrom } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { applyAligner, type Bitext, trainAligner } from '../../../src/models/alignment/aligner.js';
import { withEncodedSides } from '../../../src/models/alignment/encode-sides.js';
import { SparseHmm } from '../../../src/models/alignment/hmm.js';
import { JUMP_BUCKETS, JUMP_ORIGIN, jumpWeights } from '../../../src/models/alignment/jumps.js';
import { Lattice } from '../../../src/models/alignment/lattice.js';
import { orientAligner } from '../../../src/models/alignment/load.js';
import { formatLinks, parseLinks } from '../../../src/models/alignment/pharaoh.js';
import { Symmetrizer } from '../../../src/models/alignment/symmetrize.js';
import { bitextOf as bitextOfSides, typeBitext } from '../../../src/models/alignment/word-types.js';
import { describeWithData, sharedData } from '../../support/index.js';

function bitextOf(pairs: string[][]): Bitext {
  const vocabularies = [new Vocabulary(), new Vocabulary()];
  const [source, target] = vocabularies.map((vocabulary, side) =>
    rowsFrom(pairs.map((pair) => (pair[side].match(/\S+/g) ?? []).map((word) => vocabulary.add(word)))),
  );
  return { source, target, sourceVocabulary: vocabularies[0].toData(), targetVocabulary: vocabularies[1].toData() };
}

const linesOf = (links: Rows) => Array.from({ length: rowCount(links) }, (_, row) => formatLinks(rowAt(links, row)));

/** A made-up language pair with no cognates, whose second and third words swap places. */
function swappedPairs(count: number, seed = 1) {
  const random = new Random(seed);
  const spell = (first: string, word: number) => first + String.fromCharCode(97 + (word % 20), 97 + word / 20);
  return Array.from({ length: count }, () => {
    const words = random.shuffle([...Array(60).keys()]).slice(0, 6);
    const order = [0, 2, 1, 3, 4, 5];
    return [words.map((word) => spell('s', word)).join(' '), order.map((at) => spell('t', words[at])).join(' ')];
  });
}
const SWAPPED = '0-0 1-2 2-1 3-3 4-4 5-5';

describe('trainAligner', () => {
  it('recovers a known alignment', async () => {
    const { links } = await trainAligner(bitextOf(swappedPairs(300)));
    expect(new Set(linesOf(links))).toEqual(new Set([SWAPPED]));
  });

  it('gives an empty row to an empty or overlong pair, and keeps the others in place', async () => {
    const odd = [
      ['', 'Haus'],
      ['house', ''],
      ['', ''],
      ['a '.repeat(5000), 'b '.repeat(5000)],
    ];
    const { links } = await trainAligner(bitextOf([...odd, ...swappedPairs(300)]));
    expect(linesOf(links).slice(0, 5)).toEqual(['', '', '', '', SWAPPED]);
  });

  it('accepts no pairs at all', async () => {
    expect(rowCount((await trainAligner(bitextOf([]))).links)).toBe(0);
  });

  it('links the longest pair it allows', async () => {
    const line = Array.from({ length: 1000 }, (_, position) => position).join(' ');
    const { links } = await trainAligner(bitextOf([[line, line]]));
    expect([...links.values]).toEqual(Array.from({ length: 1000 }, (_, position) => packLink(position, position)));
  });

  it('gives sorted links inside their pairs for any text', async () => {
    const side = fc.array(fc.constantFrom('a', 'b', 'NULL', '__proto__', '|||', '.', 'é', '猫'), { maxLength: 12 });
    const property = fc.asyncProperty(fc.array(fc.tuple(side, side), { maxLength: 8 }), async (pairs) => {
      const { links } = await trainAligner(bitextOf(pairs.map((pair) => pair.map((words) => words.join(' ')))));
      for (const [row, line] of linesOf(links).entries()) {
        expect(parseLinks(line, pairs[row][0].length, pairs[row][1].length)).toEqual([...rowAt(links, row)]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('gives the same model and links on any number of threads', async () => {
    const bitext = bitextOf(swappedPairs(34_000));
    const [one, three] = [await trainAligner(bitext, { threads: 1 }), await trainAligner(bitext, { threads: 3 })];
    expect(JSON.stringify(three) === JSON.stringify(one)).toBe(true);
  }, 120_000);
});

it('numbers and types the words of a long text alike when each side has a thread', async () => {
  async function* batches() {
    for (let batch = 0; batch < 40; batch++) {
      const line = (word: string, at: number) => `${word}${batch}, (${word}${at}) ${'lang '.repeat(40)}`;
      yield Array.from({ length: 300 }, (_, at) => ({
        source: line('a', at),
        target: line('b', at),
        file: '',
        line: at,
      }));
    }
  }
  const typeOn = (threads: number) =>
    withEncodedSides(batches(), { threads }, async (sides, typeSides) => ({
      sides,
      typed: await typeBitext(bitextOfSides(sides[0], sides[1]), { prefixLength: 4 }, typeSides),
    }));
  const [one, two] = [await typeOn(1), await typeOn(2)];
  expect(rowCount(two.typed.target.sentences)).toBe(12_000);
  expect(isDeepStrictEqual(two, one)).toBe(true);
});

describe('a trained model', async () => {
  const { model } = await trainAligner(bitextOf(swappedPairs(300)), { from: 'xx', to: 'yy' });

  it('aligns new text, placing an unseen word by its neighbours', async () => {
    const bitext = bitextOf([['saa sba sca sda novel sfa', 'taa tca tba tda fresh tfa']]);
    expect(linesOf(await applyAligner(model, bitext))).toEqual([SWAPPED]);
  });

  it('serves as a prior for a text too small to learn from', async () => {
    const bitext = bitextOf(swappedPairs(1, 7));
    expect(linesOf((await trainAligner(bitext)).links)).not.toEqual([SWAPPED]);
    expect(linesOf((await trainAligner(bitext, { prior: model })).links)).toEqual([SWAPPED]);
  });

  it('is turned round for the opposite direction, and refused for other languages', async () => {
    const turned = orientAligner(model, { from: 'YY', to: 'xx-GB' }, 'm');
    const reversed = bitextOf(swappedPairs(1, 7).map((pair) => pair.toReversed()));
    expect(linesOf(await applyAligner(turned, reversed))).toEqual([SWAPPED]);
    expect(() => orientAligner(model, { from: 'de', to: 'yy' }, 'm')).toThrow('is for xx and yy, not de and yy');
  });
});

it('gives HMM posteriors that equal a sum over every alignment', () => {
  const [size, random] = [3, new Random(5)];
  const lattice = new Lattice(undefined as never);
  const { source: hidden, target: emitted } = lattice;
  lattice.size = size * size;
  lattice.weights = Float64Array.from({ length: lattice.size }, () => 1 + random.next());
  hidden.positions = Int32Array.from(lattice.weights, (_, cell) => cell / size);
  emitted.positions = Int32Array.from(lattice.weights, (_, cell) => cell % size);
  emitted.posteriors = new Float64Array(lattice.size);
  hidden.length = emitted.length = size;
  hidden.scales.set([0.5, 0.7, 0.9]);
  emitted.unlinked.set([0.2, 0.3, 0.25]);
  const counts = new Float64Array(JUMP_BUCKETS).fill(50);
  const weights = jumpWeights(counts);
  new SparseHmm(lattice, emitted, hidden, weights).infer();

  const jump = (from: number, to: number) =>
    weights[JUMP_ORIGIN + to - from] /
    [0, 1, 2, 3].reduce((sum, other) => sum + weights[JUMP_ORIGIN + other - from], 0);
  const sums = new Float64Array(lattice.size);
  let total = 0;
  const walk = (step: number, last: number, probability: number, cells: number[]) => {
    if (step === size) {
      total += probability * jump(last, size);
      for (const cell of cells) sums[cell] += probability * jump(last, size);
      return;
    }
    walk(step + 1, last, probability * emitted.unlinked[step], cells);
    for (let next = 0; next < size; next++) {
      const cell = next * size + step;
      walk(step + 1, next, probability * jump(last, next) * lattice.weights[cell] * hidden.scales[next], [
        ...cells,
        cell,
      ]);
    }
  };
  walk(0, -1, 1, []);
  for (const [cell, sum] of sums.entries()) expect(emitted.posteriors[cell]).toBeCloseTo(sum / total, 9);
});

it('gives lexical probabilities as relative frequencies, likeliest first', () => {
  const bitext = bitextOf([
    ['a b', 'x y'],
    ['a', 'y'],
    ['a', 'y'],
  ]);
  const table = lexicalTableOf(bitext, rowsFrom([[packLink(0, 0)], [packLink(0, 0)], [packLink(0, 0)]]));
  expect(table).toEqual({
    starts: Int32Array.of(0, 2, 2),
    targets: Int32Array.of(1, 0),
    probabilities: Float32Array.of(2 / 3, 1 / 3),
  });
});

describe('parseLinks', () => {
  it('sorts links and drops repeats', () => {
    expect(formatLinks(parseLinks(' 1-0\t0-2  1-0 ', 2, 3))).toBe('0-2 1-0');
  });

  it.each([
    ['1-3', 'a.align:7: link 1-3 lies outside a pair of 2 source and 1 target tokens'],
    ['0-x', 'a.align:7: "0-x" is not a link'],
    ['-1-0', 'is not a link'],
  ])('refuses %s', (text, message) => {
    expect(() => parseLinks(text, 2, 1, { file: 'a.align', line: 7 })).toThrow(message);
  });
});

describeWithData('grow-diag-final-and', () => {
  it('equals atools', () => {
    const [forward, reverse, joined] = ['forward.align', 'reverse.align', 'align'].map((name) =>
      readFileSync(sharedData('oracle', `corpus.${name}`), 'utf8')
        .split('\n')
        .map((line) => parseLinks(line, 99, 99)),
    );
    const symmetrizer = new Symmetrizer();
    expect(forward.map((links, line) => symmetrizer.growDiagFinalAnd(links, reverse[line]))).toEqual(joined);
  });
});
