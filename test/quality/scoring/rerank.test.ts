import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect } from '../../../src/core/read.js';
import { chooseCandidate } from '../../../src/quality/rerank/choose.js';
import { type RerankOptions, rerankFile } from '../../../src/quality/rerank/file.js';
import { mergeSubwords } from '../../../src/quality/rerank/lines.js';
import { scoreTexts } from '../../../src/quality/scoring/score.js';
import { folderWith, genrewise } from '../../support/index.js';

const reranked = async (list: string, options?: RerankOptions) =>
  (await collect(rerankFile(folderWith({ list })('list'), options))).map(({ text }) => text);

describe('chooseCandidate', () => {
  test.each(['bleu', 'chrf'] as const)('by %s equals scoring every pair apart', async (metric) => {
    const text = fc.array(fc.constantFrom('a', 'b', 'cd'), { maxLength: 9 }).map((words) => words.join(' '));
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 7 }), async (texts) => {
        const systems = texts.map((line) => ({ name: line, lines: texts.map(() => line) }));
        const pairs = await scoreTexts(systems, [texts], { metrics: [metric], segments: true });
        const sums = pairs.systems.map(({ segments }, own) =>
          segments.reduce((sum, scores, other) => sum + (other === own ? 0 : scores[metric]), 0),
        );
        const expected = sums.findIndex((sum, own) => texts[own] !== '' && sum > Math.max(...sums) - 1e-9);
        expect(chooseCandidate(texts, { metric })).toBe(Math.max(expected, 0));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  const list = ['mind', 'from the age of six', 'from the age of ten', 'from the age of six years and up'];

  test('takes token ids', () => {
    const ids = [
      [9, 8],
      [1, 2, 3],
      [1, 2, 4],
      [1, 2, 3],
    ].map((tokens) => Int32Array.from(tokens));
    expect(chooseCandidate(ids)).toBe(1);
  });

  test('weights by model score, less so at a high temperature', () => {
    const scores = [-1000, -1009, -1009, Number.NEGATIVE_INFINITY];
    expect(chooseCandidate(list, { scores })).toBe(0);
    expect(chooseCandidate(list, { scores, temperature: 100 })).toBe(1);
    expect(() => chooseCandidate(list, { scores: [1] })).toThrow('1 scores for 4');
  });

  test('controls length', () => {
    expect(chooseCandidate(list)).toBe(1);
    expect(chooseCandidate(list, { lengthExponent: 2 })).toBe(3);
    expect(chooseCandidate(list, { lengthExponent: -2 })).toBe(0);
    expect(chooseCandidate(list, { lengthTolerance: 0.5 })).toBe(0);
  });
});

test.each([
  ['▁The ▁fer ry ▁left .', 'auto', 'The ferry left.'],
  ['Fäh@@ ren@@ dienst ende@@', 'auto', 'Fährendienst ende'],
  ['@@ -1 +1 @@ and a▁b ▁▂▃', 'auto', '@@ -1 +1 @@ and a▁b ▁▂▃'],
  ['我 喜欢 猫', 'sentencepiece', '我喜欢猫'],
  ['a@@ b', 'none', 'a@@ b'],
] as const)('mergeSubwords(%s, %s)', (text, scheme, expected) => expect(mergeSubwords(text, scheme)).toBe(expected));

describe('n-best lists', () => {
  test.each([
    ['0||| a b  ||| d: 0 -1 lm: -3.5 ||| -1e1', 'a b'],
    ['0 ||| a b ||| LM0= -9 ||| -2 ||| 0-1=0 2=1-2 ||| 0-0 1-1', 'a b'],
    ['0 ||| a b ||| 0-0 1-1 ||| WordScores= -0.1 -0.2 ||| F0= -1 F1= -2 ||| -1', 'a b'],
    ['0 ||| a b ||| 0.9,0.1 0.2,0.8 ||| F0= -inf ||| -inf', 'a b'],
    ['0 ||| 3-1 ||| F0= -1 ||| -1', '3-1'],
    ['0 ||| a ||| b|||c ||| x= 1 ||| 2 ||| LM0= -9 ||| -2', 'a ||| b|||c ||| x= 1 ||| 2'],
    ['0 ||| R&amp;D ||| ||| 0', 'R&amp;D'],
    ['0 |||  ||| F0= -1 ||| -1', ''],
    ['\ufeff\r\n0 ||| a ||| F0= -1 ||| -1\r\n\r\n', 'a'],
    ['{"id": "0", "text": "a ||| b\\nc"}', 'a ||| b c'],
    ['{"hypotheses": [["▁x"], ["▁a", "b"], ["▁ab"]], "scores": [-1, -2, -3]}', 'ab'],
    ['{"id": 0, "candidates": [{"text": "a", "score": -1}]}', 'a'],
  ])('reads %j', async (list, expected) => expect(await reranked(list)).toEqual([expected]));

  test('a missing sentence gets an empty line', async () => {
    const list = '1 ||| a ||| F0= 0 ||| 0\n3 ||| b ||| F0= 0 ||| 0\n';
    expect(await reranked(list, { sentences: 5 })).toEqual(['', 'a', '', 'b', '']);
    expect(await reranked('')).toEqual([]);
    expect(genrewise(['rerank'], list)).toMatchObject({
      status: 0,
      stdout: '\na\n\nb\n',
      stderr: expect.stringContaining('2 of 4'),
    });
  });

  const good = '1 ||| a ||| F0= 0 ||| 0\n';
  test.each([
    [`${good}1 ||| a ||| F0= 0`, {}, /list:2: expected 4 fields, but found 3; write each line as/],
    [`${good}x ||| a ||| F0= 0 ||| 0`, {}, /list:2: expected a sentence number/],
    [`${good}1 ||| a ||| F0= 0 ||| -2,6`, {}, /list:2: found no feature values followed by a total score/],
    [`${good}0 ||| a ||| F0= 0 ||| 0`, {}, /list:2: sentence 0 comes after sentence 1.*sort/],
    [`${good}99999999 ||| a ||| F0= 0 ||| 0`, {}, /list:2: over 1000000 sentences are missing/],
    [good.repeat(2).replaceAll('\n', '\r'), {}, /list:1: lines end in a lone CR/],
    ['{"id": 0, "text": "a", "score": "n/a"}', {}, /list:1: the score "n.a" is not a number/],
    [good.repeat(10_001), {}, /list:10001: sentence 1 has more than 10000 candidates/],
    [good, { sentences: 1 }, /list:1: sentence 1 is beyond/],
    ['{"id": 0, "text": "a"}\n{"id": 0,', {}, /list:2: not valid JSON/],
    ['{"text": "a"}', {}, /list:1: expected a sentence number/],
    ['{"id": 0, "output": "a"}', {}, /list:1: found no text/],
    ['{"candidates": ["a"], "scores": []}', {}, /list:1: "scores" must list/],
    ['{"id": 0, "text": "a"}', { weighted: true }, /list:1: a candidate has no "score"/],
  ])('explains fault %#', (list, options, message) => expect(reranked(list, options)).rejects.toThrow(message));

  test('lists that span read chunks give the same bytes on two threads', () => {
    const line = (at: number) =>
      `${Math.floor(at / 7)} ||| w${at % 3} and w${at % 5} or w${at % 2} ||| F0= -1 ||| -${at % 4}\n`;
    const list = Array.from({ length: 7000 }, (_, at) => line(at)).join('');
    const run = (threads: string) =>
      genrewise(['rerank', '--json', '--temperature', '2', '--threads', threads], list).stdout;
    const alone = run('1');
    expect(alone.trim().split('\n')).toHaveLength(1000);
    expect(run('2')).toBe(alone);
  });
});
