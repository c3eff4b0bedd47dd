import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { BLEU_STATISTICS, BleuReference, bleuFromStatistics } from '../../../src/quality/metrics/bleu.js';
import { scannerFor } from '../../../src/quality/metrics/tokenizers/tokenize.js';
import { type ScoreOptions, scoreTexts } from '../../../src/quality/scoring/score.js';

const answers = JSON.parse(readFileSync(new URL('../../fixtures/evaluate/peer-answers.json', import.meta.url), 'utf8'));

const score = async (lines: string[], references: string[][], options: ScoreOptions = {}) =>
  (await scoreTexts([{ name: 'system', lines }], references, options)).systems[0];

async function warningsOf(lines: string[], reference: string[], options: ScoreOptions = {}) {
  const warnings: string[] = [];
  await score(lines, [reference], { ...options, reporter: { ...silentReporter, warn: (text) => warnings.push(text) } });
  return warnings.join('\n');
}

describe('tokenisers', () => {
  test.each(['13a', 'intl', 'zh', 'char', 'none'] as const)('%s splits as sacreBLEU does', (name) => {
    for (const row of answers.tokens) expect(scannerFor(name).tokens(row.line).join(' ')).toBe(row[name]);
  });

  test('the one-pass scanner equals the substitutions that define intl', () => {
    const line = fc.string({ unit: fc.constantFrom(...'a1 .,-€½😀𐄀𝟘'), maxLength: 14 });
    fc.assert(
      fc.property(line, (text) => {
        const spaced = text
          .trimEnd()
          .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
          .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
          .replace(/\p{S}/gu, ' $& ');
        expect(scannerFor('intl').tokens(text)).toEqual(spaced.split(' ').filter(Boolean));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('a lone surrogate does not change how later lines split', () => {
    scannerFor('intl').tokens('a\ud83cb');
    expect(scannerFor('intl').tokens('a🌍b')).toEqual(['a', '🌍', 'b']);
  });

  test('lines around the size of the buffer keep every token', () => {
    for (const length of [4095, 4096, 8191, 8192])
      expect(scannerFor('13a').tokens('!'.repeat(length))).toHaveLength(length);
  });
});

describe('against peers', () => {
  test.each(answers.scores)('$name', async ({ lines, references, expected, firstSentenceBleu }) => {
    const scores = await score(lines, references, { metrics: ['bleu', 'chrf', 'chrf++', 'ter'], segments: true });
    for (const metric in expected) expect(scores[metric], metric).toBeCloseTo(expected[metric], 6);
    expect(scores.segments[0].bleu).toBeCloseTo(firstSentenceBleu, 6);
  });

  test.each([
    ['nist', 'nist', {}],
    ['nistCased', 'nist', { caseSensitive: true }],
    ['meteor', 'meteor', {}],
    ['bleuLower', 'bleu', { lowercase: true }],
    ['chrfLower', 'chrf', { lowercase: true }],
    ['terCased', 'ter', { caseSensitive: true }],
    ['bleuIntl', 'bleu', { tokenizer: 'intl' }],
  ])('%s of a small corpus', async (key, metric, options) => {
    const { lines, references } = answers.corpus;
    expect((await score(lines, references, { ...options, metrics: [metric] }))[metric]).toBeCloseTo(
      answers.corpus[key],
      4,
    );
  });

  test('NIST with one reference', async () => {
    const { lines, references, nistOneReference } = answers.corpus;
    expect((await score(lines, [references[0]], { metrics: ['nist'] })).nist).toBeCloseTo(nistOneReference, 4);
  });

  test.each(answers.longTer)(
    'TER at the edges of its band and candidate limit: $ter',
    async ({ hypothesis, reference, ter }) => {
      const words = ([length, factor, modulus]) =>
        Array.from({ length }, (_, at) => `w${(at * at * factor + at) % modulus}`).join(' ');
      expect((await score([words(hypothesis)], [[words(reference)]], { metrics: ['ter'] })).ter).toBeCloseTo(ter, 6);
    },
  );
});

describe('BLEU on word ids', () => {
  test('counts the matches that brute force counts', () => {
    const sentence = fc.array(fc.integer({ min: -1, max: 2 }), { maxLength: 16 });
    const ngramsOf = (ids: number[], order: number) =>
      ids.slice(order - 1).map((_, at) => ids.slice(at, at + order).join());
    const reused = new BleuReference([]);
    fc.assert(
      fc.property(sentence, fc.array(sentence, { minLength: 1, maxLength: 3 }), (hypothesis, references) => {
        const out = new Int32Array(BLEU_STATISTICS + 1).fill(9);
        reused.load(references.map((ids) => Int32Array.from(ids)));
        reused.statistics(Int32Array.from(hypothesis), out, 1);
        for (let order = 1; order <= 4; order++) {
          const count = (ids: number[], ngram: string) =>
            ngramsOf(ids, order).filter((other) => other === ngram).length;
          const clipped = [...new Set(ngramsOf(hypothesis, order))].map((ngram) =>
            Math.min(count(hypothesis, ngram), Math.max(...references.map((ids) => count(ids, ngram)))),
          );
          expect(out[2 + order]).toBe(clipped.reduce((sum, matches) => sum + matches, 0));
          expect(out[6 + order]).toBe(ngramsOf(hypothesis, order).length);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('takes fractional counts at an offset', () => {
    expect(bleuFromStatistics([7, 1, 2, 0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1], 1)).toBeCloseTo(50 / Math.E, 10);
  });
});

describe('scoreTexts', () => {
  test('a genre or document scores as its lines alone do', async () => {
    const { lines, references } = answers.corpus;
    const marks = ['__proto__', 'b', '__proto__', 'c'].map((id) => ({
      id,
      genre: id === 'b' ? undefined : 'constructor',
    }));
    const { genres, documents } = await score(lines, references, { marks });
    const alone = (kept: number[]) =>
      score(
        kept.map((at) => lines[at]),
        references.map((reference) => kept.map((at) => reference[at])),
      );
    expect(genres.map(({ name }) => name)).toEqual(['constructor', '(none)']);
    expect(genres[0]).toEqual({ ...(await alone([0, 2, 3])), name: 'constructor', segmentCount: 3 });
    expect(documents[0]).toEqual({ ...(await alone([0, 2])), name: '__proto__', segmentCount: 2 });
  });

  test('empty text gives numbers in every metric', async () => {
    const metrics = ['bleu', 'chrf', 'chrf++', 'ter', 'nist', 'meteor'] as const;
    for (const [line, reference] of [
      ['', ''],
      ['a', ''],
      ['', 'a'],
    ]) {
      expect(JSON.stringify(await score([line], [[reference]], { metrics }))).not.toContain('null');
    }
  });

  test('METEOR stems in the language given', async () => {
    const meteor = async (language: string) =>
      (await score(['häusern'], [['haus']], { metrics: ['meteor'], language })).meteor;
    expect([await meteor('en'), await meteor('de')]).toEqual([0, 0.5]);
  });

  test('TER of a 50,000-word line finds its one moved phrase', async () => {
    const reference = Array.from({ length: 50_000 }, (_, at) => `w${at}`);
    const moved = reference.toSpliced(100, 3).toSpliced(110, 0, ...reference.slice(100, 103));
    expect((await score([moved.join(' ')], [[reference.join(' ')]], { metrics: ['ter'] })).ter).toBeCloseTo(0.002, 10);
  });

  test('TER of a long line that repeats itself reaches the least possible', async () => {
    const { ter } = await score(['a b '.repeat(20_000)], [['a a c '.repeat(10_000)]], { metrics: ['ter'] });
    // No shift can save any of the 20,000 words b.
    expect(ter).toBeCloseTo(200 / 3, 10);
  });

  test('rejects transposed references, overlong segments and unknown settings', async () => {
    await expect(score(['a', 'b', 'c'], [['a'], ['b'], ['c']])).rejects.toThrow(
      'system has 3 lines, but reference 1 has 1',
    );
    await expect(score(['a', ' '], [['a']])).rejects.toThrow('extra lines at the end are blank');
    await expect(score(['a'], ['a'] as never)).rejects.toThrow('must be an array');
    await expect(score(['', 'a'.repeat(1_000_001)], [['', 'a']])).rejects.toThrow('system:2: the segment is longer');
    await expect(score(['a'], [['a']], { metrics: ['rouge' as never] })).rejects.toThrow("not [ 'rouge' ]");
    await expect(score(['a'], [['a']], { marks: [] })).rejects.toThrow('0 document marks for 1');
    await expect(score(['a'], [['a']], { bootstrap: 2.5 })).rejects.toThrow('whole number');
  });

  test('warns of text that is legal but probably wrong', async () => {
    expect(await warningsOf(['good day'], ['good day'])).toContain('no 4-grams');
    expect(await warningsOf(['das ist fu\u0308r dich'], ['das ist für dich'])).toMatch(/NFC at line 1/);
    expect(await warningsOf(['我喜欢猫。'], ['我喜欢猫。'])).toMatch(/--tokenizer zh.*char/);
    expect(await warningsOf(Array(10).fill('it is late .'), Array(10).fill('it is late.'))).toContain(
      'looks tokenised',
    );
    expect(await warningsOf(['我喜欢猫。'], ['我喜欢猫。'], { tokenizer: 'zh' })).toBe('');
    expect(await warningsOf(['das ist für dich.'], ['das ist für dich.'])).toBe('');
  });
});

describe('paired bootstrap', () => {
  const reference = Array.from({ length: 400 }, (_, at) => `word${at}`);
  const wrongAt = (isWrong: (at: number) => boolean) => ({
    name: 's',
    lines: reference.map((line, at) => (isWrong(at) ? 'x' : line)),
  });
  const systems = [
    wrongAt((at) => at < 200),
    wrongAt((at) => at < 200),
    wrongAt((at) => at > 200),
    wrongAt((at) => at < 150),
  ];
  const estimates = async (seed: number) =>
    (await scoreTexts(systems, [reference], { metrics: ['ter'], bootstrap: 1000, seed })).systems.map(
      ({ bootstrap }) => bootstrap.ter,
    );

  test('gives the binomial interval, and tells a real gain from noise', async () => {
    const [baseline, same, noise, better] = await estimates(1);
    expect(Math.abs(baseline.margin - 100 * 1.96 * Math.sqrt(0.25 / 400))).toBeLessThan(0.5);
    expect(baseline.p).toBeUndefined();
    expect(same.p).toBe(1);
    expect(noise.p).toBeGreaterThan(0.3);
    expect(better.p).toBe(1 / 1001);
  });

  test('depends on the seed alone', async () => {
    expect(await estimates(2)).toEqual(await estimates(2));
    expect(await estimates(2)).not.toEqual(await estimates(3));
  });
});
