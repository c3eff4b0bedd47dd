import { describe, expect, test, vi } from 'vitest';
import { rankCandidates } from '../../src/backends/neural/candidates.js';
import { prefixFor } from '../../src/backends/neural/prompt.js';
import { sentencesOf } from '../../src/backends/neural/sentences.js';
import { type NeuralOptions, translateNeural } from '../../src/engine/neural.js';
import { dictionaryModel, warningsIn } from '../backends/neural/support.js';
import { folderWith } from '../support/index.js';

vi.mock('../../src/backends/neural/model.js', async (original) => ({
  ...(await original<object>()),
  loadNeuralModel: async () =>
    dictionaryModel({ die: ['the'], Bank: ['bank', 'bench', 'Bank'], steht: ['stands'], im: ['in'], Park: ['park'] }, [
      '.',
    ]),
}));

async function translate(input: string | string[], options: Partial<NeuralOptions> = {}) {
  const translations = [];
  for await (const translation of translateNeural(input, { model: 'dictionary', ...options }))
    translations.push(translation);
  return translations;
}
const texts = async (...args: Parameters<typeof translate>) => (await translate(...args)).map(({ text }) => text);
const withList = (list: string, options = {}) =>
  texts(['die Bank'], { shortlist: folderWith({ list })('list'), ...options });

test('gives one line for each line, leaving blank ones empty and copying what the model cannot read', async () => {
  const file = folderWith({ 'in.txt': '\uFEFFdie Bank steht\r\n\n  \n😀\nPark' })('in.txt');
  expect(await texts(file)).toEqual(['the bank stands', '', '', '😀', 'park']);
});

test('keeps the order of lines across batches and windows', async () => {
  const lengths = Array.from({ length: 230 }, (_, at) => 1 + ((at * 7) % 5));
  const linesOf = (word: string) => lengths.map((length) => new Array(length).fill(word).join(' '));
  expect(await texts(linesOf('Park'))).toEqual(linesOf('park'));
});

test('translates a 5,000-token line to its end', async () => {
  const found = await texts(['die', 'im Park '.repeat(2500), 'Bank'], { beam: 1 });
  expect(found).toEqual(['the', 'in park '.repeat(2500).trim(), 'bank']);
});

test('cuts a line into sentences, and one that is too long at commas first', () => {
  const parts = (line: string) => sentencesOf(line, (text) => text.length <= 24);
  expect(parts('Dr. No left home. Why? Well then, we will all go home.')).toEqual([
    'Dr. No left home.',
    'Why?',
    'Well then,',
    'we will all go home.',
  ]);
  expect(parts('「行く。」と言った。はい。')).toEqual(['「行く。」と言った。', 'はい。']);
});

test('copies an overlong stretch with nowhere to cut, and warns', async () => {
  const { warnings, reporter } = warningsIn();
  const stretch = 'Park.'.repeat(30);
  expect(await texts([`die Bank ${stretch}`], { reporter })).toEqual([`the bank ${stretch}`]);
  expect(warnings).toEqual(['line 1 has a stretch that the model could not translate, which was copied']);
});

test.each([
  ['die Bank 😀 im Park', 'the bank 😀 in park'],
  ['👍🏽 die Bank steht ✨✨', '👍🏽 the bank stands ✨✨'],
  ['die Bank™ steht…', 'the bank™ stands…'],
  ['die Bank in Łódź steht', 'the bank in Łódź stands'],
  ['{1} steht im <g2>Park</g2>.', '{1} stands in <g2>park</g2>.'],
])('keeps the codes and unknown characters of %s', async (line, expected) => {
  expect(await texts([line])).toEqual([expected]);
});

test('lists the n best, widening the beam to match', async () => {
  const [{ candidates = [] }] = await translate(['die Bank'], { nBest: 3, beam: 1 });
  expect(candidates.map(({ text }) => text)).toEqual(['the bank', 'the bench', 'the Bank']);
  expect(candidates[0].logProbability).toBeCloseTo(-Math.log(1 + Math.exp(-2) + Math.exp(-4)), 5);
});

test('re-ranking puts first the candidate that agrees with the others', () => {
  const list = ['mental', 'from the age of ten', 'from the age of', 'from the age of years'];
  const candidates = list.map((text, at) => ({ text, logProbability: -at, score: -at }));
  expect(rankCandidates(candidates, false)[0].text).toBe('mental');
  expect(rankCandidates(candidates, true)[0].text).toMatch(/^from the age of/);
});

describe('shortlists', () => {
  test.each([
    ['a Marian table', 'the </s> 1\nbench Bank 0.9\nbank NULL 0.5\n'],
    ['one with tabs, CRLF, a mark and empty rows', '\uFEFF\r\nthe\t</s>\t1\r\n\r\nbench\tBank\t9e-1\r\n'],
    ['a vocabulary map', '\tthe\nBank\tbench\n'],
    ['a map with an n-gram key', 'die Bank\tthe bench\nBank die\tbank\n'],
    ['a map whose later key wins', 'Bank\tbank\ndie\tthe\nBank\tbench\n'],
  ])('%s limits the output', async (_, list) => {
    expect(await withList(list)).toEqual(['the bench']);
  });

  test('source pieces may always be copied', async () => {
    expect(await withList('\tthe\n')).toEqual(['the Bank']);
  });

  test("Marian's three numbers apply", async () => {
    const list = 'the die 1\nbank Bank 0.2\nbench Bank 0.8\n';
    expect(await withList(list, { first: 0 })).toEqual(['the bank']);
    expect(await withList(list, { first: 0, best: 1 })).toEqual(['the bench']);
    expect(await withList(list, { first: 0, threshold: 0.2 })).toEqual(['the bench']);
    expect(await withList(list, { best: 1 })).toEqual(['the bank']);
    await expect(withList(list, { first: false })).rejects.toThrow(
      '--first must be a whole number of at least 0, not false',
    );
  });

  test.each([
    ['the die 1\nbank Bank\n', /list:2: expected 3 fields, but found 2; write "target source probability"/],
    ['the die 1\nbank Bank 0,5\n', /list:2: "0,5" is not a probability/],
    ['\tthe\nBank bank\n', /list:2: expected a tab/],
    ['\tthe\rBank\tbank\r', /list:1: lines end in a lone CR/],
    ['\n', /has no entries/],
    ['▁the ▁die 1\n', /made for another tokeniser.*"▁die".*genrewise shortlist --tokenizer dictionary/],
  ])('%j is refused', async (list, message) => {
    await expect(withList(list)).rejects.toThrow(message);
  });
});

test("takes a T5 model's prefix from its configuration", () => {
  const task_specific_params = {
    summarization: { prefix: 'summarize: ' },
    translation_en_to_de: { prefix: 'to German: ' },
    translation_en_to_fr: { prefix: 'to French: ' },
  };
  const prefix = (languages: object) => prefixFor({ task_specific_params }, [], { model: 't5', ...languages });
  expect([prefix({}), prefix({ to: 'FR-ca' }), prefixFor({}, [], { model: 'opus' })]).toEqual([
    'to German: ',
    'to French: ',
    '',
  ]);
  expect(() => prefix({ from: 'de', to: 'en' })).toThrow('t5: the model translates en to de, en to fr, not de to en');
});

test('names the target language to a model that has several', () => {
  const prefix = (to?: string) => prefixFor({}, ['▁a', '>>fra<<', '>>por<<', '>>deu<<'], { model: 'opus', to });
  expect([prefix('pt-BR'), prefix('de')]).toEqual(['>>por<< ', '>>deu<< ']);
  expect(() => prefix()).toThrow('the model has 3 target languages; name one with --to');
});
