import { describe, expect, test } from 'vitest';
import { loadModel, saveModel } from '../../src/core/model-file.js';
import { rowAt } from '../../src/core/rows.js';
import { Vocabulary } from '../../src/core/vocabulary.js';
import { type Preparation, type PrepareOptions, Preparer, prepareSide } from '../../src/text/prepare.js';
import { demoData } from '../support/demo-project.js';
import { folderWith, readLines } from '../support/index.js';

const preparerFor = async (lines: string[], options: PrepareOptions) =>
  new Preparer((await prepareSide(lines, options)).preparation);
const tokensOf = (preparer: Preparer, line: string) => preparer.prepare(line).tokens.join(' ');

const english = [
  'We saw the new file in Paris, and it was open.',
  'So we know the US and Paris, and they know us and like us.',
  'They open it and save the file name or the filename.',
];
const target = await preparerFor(english, { language: 'en' });
const source = await preparerFor(english, { language: 'en', side: 'source' });

describe('prepare', () => {
  test.each([
    ['The file. It was "new." We know: "They save it"', 'the file . it was " new . " we know : " they save it "'],
    ['Paris is in New York.', 'Paris is in New York .'],
    ['US troops like us.', 'US troops like us .'],
    ['Open the New File', 'open the new file'],
    ['WE SAW PARIS!', 'we saw Paris !'],
    ['Zork is well-known - it’s “new”', "Zork is well @-@ known - it 's “ new ”"],
  ])('target: %s', (line, tokens) => expect(tokensOf(target, line)).toBe(tokens));

  test('folds typographic variants on the source side', () => {
    expect(tokensOf(source, '„it“ «was» – 1–2 … NEW')).toBe('" it " " was " - 1 @-@ 2 ... new');
  });

  test('tells how and where each token was typed', () => {
    expect(source.prepare(' The  “x-ray”')).toEqual({
      tokens: ['the', '"', 'x', '@-@', 'ray', '"'],
      surface: ['The', '“', 'x', '@-@', 'ray', '”'],
      spans: [1, 6, 7, 8, 9, 12].map((start, at) => ({ start, end: [4, 7, 8, 9, 12, 13][at] })),
    });
  });

  test('leaves tokenised text untouched', async () => {
    const line = 'The &quot; x-ray 10\u00a0kg fu\u0308r .';
    const { preparation, vocabulary } = await prepareSide([line], {
      language: 'de',
      side: 'source',
      tokenized: true,
      reorderClauses: true,
    });
    const preparer = new Preparer(preparation);
    expect(new Vocabulary(vocabulary).words()).toEqual(line.split(' '));
    expect(preparer.finish(preparer.prepare(line).tokens, 'ALL CAPS')).toBe(line);
  });

  test('gives a row for every line, empty or not', async () => {
    const { sentences } = await prepareSide(['', 'constructor __proto__', ' '], { language: 'en' });
    expect([...sentences.starts]).toEqual([0, 0, 2, 2]);
  });

  test('splits Arabic clitics from stems that the corpus knows', async () => {
    const lines = ['كتاب كتاب الكتاب مدرسة مدرسة وزير وزير'];
    const arabic = await preparerFor(lines, { language: 'ar', side: 'source', splitCompounds: true });
    expect(tokensOf(arabic, 'وَالكتاب للكتاب مدرستها وزير الذي')).toBe('و+ ال+ كتاب ل+ ال+ كتاب مدرسة +ها وزير الذي');
  });

  test('ignores the German steps for other languages', async () => {
    const other = await preparerFor(english, {
      language: 'en',
      side: 'source',
      splitCompounds: true,
      reorderClauses: true,
    });
    expect(tokensOf(other, 'weil er filename hat')).toBe('weil er filename hat');
  });
});

describe('finish', () => {
  test.each([
    ["it 's new . we know iPhone . iPhone too", 'Es ist neu.', "It's new. We know iPhone. iPhone too"],
    ['hi . we know', 'hallo. wir wissen', 'hi. we know'],
    ['hi . we know', 'hallo. Wir wissen', 'hi. We know'],
    ['open %s at www.a.de', 'ÖFFNE %s BEI www.a.de', 'OPEN %s AT www.a.de'],
    ['" why ? " he asked', '„Warum?“, fragte er', '"Why?" he asked'],
    ['<g1> open </g1> %s %d or a / b', '<g1>Öffne</g1> %s%d oder a / b', '<g1>Open</g1> %s%d or a / b'],
    ['', '', ''],
  ])('%s, from %s', (tokens, sourceLine, text) => {
    expect(target.finish(tokens.split(' ').filter(Boolean), sourceLine)).toBe(text);
  });

  test('learns spacing from the corpus', async () => {
    const spaced = await preparerFor(Array(3).fill('nur 5 % mehr'), { language: 'de' });
    expect(spaced.finish(['7', '%'], '7%')).toBe('7 %');
    expect(target.finish(['7', '%'], '7 %')).toBe('7%');
  });

  test('writes the apostrophe of the corpus, or of its most similar part', async () => {
    const [tale, report] = ['the elf’s sword is sharp', "the bank's profit is low"];
    const curly = await preparerFor([tale], { language: 'en' });
    expect(curly.finish(['it', "'s"], 'Es')).toBe('It’s');
    const mixed = await preparerFor([...Array(200).fill(tale), ...Array(400).fill(report)], { language: 'en' });
    const finished = (words: string) => mixed.finishDocument([['it', "'s"], words.split(' ')], ['Es', 'x'])[0];
    expect([finished('sharp elf sword'), finished('low bank profit')]).toEqual(['It’s', "It's"]);
  });
});

describe('on the demo corpus', () => {
  const linesOf = (name: string) => readLines(demoData(name));

  test('a saved preparation gives the tokens of training, whatever the order of lines', async () => {
    const lines = await linesOf('train.de');
    const side = await prepareSide(lines, {
      language: 'de',
      side: 'source',
      splitCompounds: true,
      reorderClauses: true,
    });
    const [path, format] = [folderWith()('model'), { kind: 'preparation', version: 1 }];
    await saveModel(path, format, side.preparation);
    const preparer = new Preparer(loadModel<Preparation>(path, format));
    const words = new Vocabulary(side.vocabulary).words();
    const trained = lines.map((_, row) => Array.from(rowAt(side.sentences, row), (id) => words[id]).join(' '));
    expect(lines.toReversed().map((line) => tokensOf(preparer, line))).toEqual(trained.toReversed());
  });

  test.each(['en', 'de'])('nearly all %s lines come back as they were typed', async (language) => {
    const preparer = await preparerFor(await linesOf(`train.${language}`), { language });
    const lines = await linesOf(`dev.${language}`);
    const same = lines.filter((line) => preparer.finish(preparer.prepare(line).tokens, 'Text.') === line);
    expect(same.length / lines.length).toBeGreaterThan(0.95);
  });
});

test('a Japanese target is modelled in words and a Chinese one in characters, and both are written without spaces', async () => {
  const prepared = async (text: string, language: string) => {
    const preparer = await preparerFor([text], { language });
    const { tokens } = preparer.prepare(text);
    expect(preparer.finish(tokens, 'Save the image')).toBe(text);
    return tokens;
  };
  expect(await prepared('画像を保存', 'ja')).toEqual(['画像', 'を', '保存']);
  expect(await prepared('保存图像', 'zh')).toEqual([...'保存图像']);
});
