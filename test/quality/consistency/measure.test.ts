import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { readDocumentMarks } from '../../../src/formats/marks.js';
import { scoreItems } from '../../../src/quality/consistency/measures.js';
import { isSameWord } from '../../../src/quality/consistency/same-word.js';
import { TokenText, WordList } from '../../../src/quality/consistency/words.js';
import {
  type MeasureConsistencyOptions,
  measureConsistency,
  measureSegmentations,
  type TranslatedText,
} from '../../../src/quality/index.js';
import { demoData } from '../../support/demo-project.js';
import { readLines } from '../../support/index.js';
import { corrected, source, translation } from './manual.js';
import { isFound, plantSwaps, windowsOf } from './planting.js';

async function check(
  source: string[],
  lines: string[],
  options: Partial<MeasureConsistencyOptions & TranslatedText> = {},
) {
  const text = { source, marks: options.marks, labels: options.labels, systems: [{ name: 'vendor', lines }] };
  const [system] = (await measureConsistency(text, { from: 'en', to: 'de', ...options })).systems;
  const summary = system.findings.map(({ kind, source, renderings }) => [
    kind,
    source,
    ...renderings.map(({ text, lines }) => `${text} ${lines}`),
  ]);
  return { ...system, summary };
}

describe('the measures', () => {
  it('give 0, 5/9 and 1/3 for renderings counted 2 and 1', () => {
    expect(scoreItems([[2, 1], [1]])).toEqual({ consistency: 0, hhi: 5 / 3 / 3, ltcr: 1 / 3, items: 1 });
  });

  it('agree with a count of every pair of occurrences', () => {
    const items = fc.array(fc.array(fc.nat(2), { minLength: 2, maxLength: 6 }), { minLength: 1 });
    const property = fc.property(items, (uses) => {
      const pairs = uses.flatMap((item) => item.flatMap((one, at) => item.slice(0, at).map((other) => one === other)));
      const counts = uses.map((item) => [...new Set(item)].map((kind) => item.filter((use) => use === kind).length));
      expect(scoreItems(counts).ltcr).toBeCloseTo(pairs.filter(Boolean).length / pairs.length, 12);
    });
    fc.assert(property, { seed: 1 });
  });

  it("use a decoder's phrases, ignoring case, punctuation and stop words", () => {
    const uses = [
      ['die Bank', 'the bank'],
      ['Bank ,', 'Bank'],
      ['Bank', 'bench'],
      ['der', 'the'],
      ['der', 'of'],
      ['Bank', 'shore'],
    ];
    const marks = uses.map((_, line) => ({ id: line < 5 ? 'a' : 'b' }));
    const result = measureSegmentations(
      uses.map(([source, target]) => [{ source, target }]),
      { from: 'de', to: 'en', marks },
    );
    expect(result).toMatchObject({ consistency: 0, ltcr: 1 / 3, documents: [{ items: 1 }, { consistency: null }] });
  });
});

it.each([
  ['de', 'Haus Häusern', true],
  ['de', 'Karte Kreditkarte', true],
  ['de', 'Wasserflasche Trinkwasser', true],
  ['de', 'sprach gesprochen', true],
  ['de', 'Fenster _Fenster', true],
  ['de', 'Einstellung Vorstellung', false],
  ['de', 'Hand Hund', false],
  ['en', 'child children', true],
  ['en', 'folder directory', false],
  ['fr', 'fichier Fichiers', true],
  ['ru', 'файл файлами', true],
  ['zh', '文件 文件夹', true],
  ['zh', '文件 文档', false],
  ['ru', 'день дня', true],
  ['pl', 'stół stole', true],
  ['ar', 'الملفات ملفاتك', true],
])('in %s, "%s" are one word: %s', (language, words, expected) => {
  const text = new TokenText([words], new WordList(language, 'target'));
  expect(isSameWord(text.wordAt(0), text.wordAt(1))).toBe(expected);
});

describe('measureConsistency', () => {
  it('finds the one real variation in a short text', async () => {
    const { summary, consistency, items } = await check(source, translation);
    expect(summary).toEqual([['term', 'printer', 'Drucker 1,2,4', 'Gerät 3']]);
    expect([consistency, items]).toEqual([4 / 5, 5]);
  });

  it('takes inflection, case, articles and compounds for one rendering', async () => {
    expect(await check(source, corrected)).toMatchObject({ findings: [], consistency: 1, hhi: 1, ltcr: 1 });
  });

  it('reports a phrase once, as a whole', async () => {
    const { summary } = await check(
      [...source, 'The power supply is hot.', 'Check the power supply.', 'The power supply is in the box.'],
      [...corrected, 'Das Netzteil ist heiß.', 'Prüfen Sie das Netzteil.', 'Die Stromversorgung ist in der Schachtel.'],
    );
    expect(summary).toEqual([['term', 'power supply', 'Netzteil 12,13', 'Stromversorgung 14']]);
  });

  it('compares only within a document, and has no score where nothing repeats', async () => {
    const marks = source.map((_, line) =>
      line === 2 ? { id: '__proto__', genre: 'label' } : { id: 'guide', genre: 'manual' },
    );
    const { findings, documents, genres } = await check(source, translation, { marks });
    expect(findings).toEqual([]);
    expect(documents).toMatchObject([
      { name: 'guide', consistency: 1 },
      { name: '__proto__', consistency: null, hhi: null, ltcr: null },
    ]);
    expect(genres).toMatchObject([
      { name: 'manual', consistency: 1 },
      { name: 'label', consistency: null },
    ]);
  });

  it.each([[[]], [['', '']], [['!!!', '12 12']]])('has no score for %j', async (lines) => {
    expect(await check(lines, lines)).toMatchObject({ consistency: null, findings: [] });
  });

  it('flags a repeated segment with different wording, but not different case or punctuation', async () => {
    const { summary } = await check(Array(4).fill('Try again.'), ['Noch einmal.', 'noch einmal!', '', 'Wiederholen.']);
    expect(summary[0]).toEqual(['segment', 'Try again.', 'Noch einmal. 1,2', 'Wiederholen. 4']);
  });

  it('puts glossary breaches first, and accepts inflected, compounded and alternative terms', async () => {
    const glossary = [
      ['printer', 'Drucker'],
      ['cable', 'Leitung'],
      ['cable', 'Kabel'],
      ['tray', 'Fach'],
      ['box', 'Karton'],
    ];
    const { summary } = await check(source, translation, {
      glossary: glossary.map(([source, target]) => ({ source, target })),
    });
    expect(summary.slice(0, 3)).toEqual([
      ['glossary', 'printer', 'Gerät 3'],
      ['glossary', 'box', 'Schachtel 5'],
      ['term', 'printer', 'Drucker 1,2,4', 'Gerät 3'],
    ]);
  });

  it('lets a longer glossary term override a shorter one', async () => {
    const glossary = [
      { source: 'paper', target: 'Papier' },
      { source: 'paper tray', target: 'Kassette' },
    ];
    const { findings } = await check(['Close the paper tray.'], ['Schließen Sie die Kassette.'], { glossary });
    expect(findings).toEqual([]);
  });

  it('reports a forbidden term that has no replacement', async () => {
    const glossary = [{ source: 'box', target: 'Schachtel', status: 'forbidden' as const }];
    const { findings } = await check(source, corrected, { glossary });
    expect(findings).toMatchObject([{ source: 'box', forbidden: ['Schachtel'], renderings: [{ lines: [5] }] }]);
  });

  it.each([
    [[{ context: 'file' }, { context: 'weather' }], 0],
    [[{ key: 'list.clear_button' }, { key: 'sky.status' }], 0],
    [[{ plural: { form: '1', count: 2 } }, { plural: { form: '2', count: 5 } }], 0],
    [[{ key: 'list.clear' }, { key: 'log.clear' }], 1],
  ])('lets the labels %j decide whether one text may differ', async (labels, count) => {
    const { findings } = await check(['Clear', 'Clear'], ['Leeren', 'Heiter'], { labels });
    expect(findings.filter(({ kind }) => kind === 'segment')).toHaveLength(count);
  });

  it('tells an acronym from the word, and passes over quoted values', async () => {
    const { summary } = await check(
      ['The CAT is new.', 'The CAT is old.', 'The cat is new.', 'The cat is old.', 'The value is “cat”.'],
      [
        'Das Werkzeug ist neu.',
        'Das Werkzeug ist alt.',
        'Die Katze ist neu.',
        'Die Katze ist alt.',
        'Der Wert ist »cat«.',
      ],
    );
    expect(summary).toEqual([]);
  });

  it('reports sources that share a translation, and opposites first', async () => {
    const { summary } = await check(
      ['Quit', 'Exit', 'Next page', 'Previous page', 'Print', 'Print…'],
      ['Beenden', 'Beenden', 'Nächste Seite', 'Nächste Seite', 'Drucken', 'Drucken …'],
    );
    expect(summary).toEqual([
      ['shared', 'Next page / Previous page', 'Nächste Seite 3,4'],
      ['shared', 'Quit / Exit', 'Beenden 1,2'],
    ]);
  });

  it.each([
    ['de', ['Wählen Sie eins.', 'Sie ist leer.', 'Hast du es?'], ['du 3', 'Sie 1']],
    ['zh-CN', ['请您选择', '迷你窗口', '你有吗'], ['你 3', '您 1']],
  ])('reports a switch of address in %s', async (to, lines, renderings) => {
    const { summary } = await check(['Pick one.', 'Empty.', 'Got it?'], lines, { to });
    expect(summary).toEqual([['address', 'formal and informal address', ...renderings]]);
  });

  it('finds a changed word in Japanese, whose order is another', async () => {
    const { summary } = await check(
      [
        'Open the folder',
        'Close the folder',
        'Delete the folder',
        'Open the image',
        'Delete the image',
        'Close the image',
      ],
      ['フォルダーを開く', 'フォルダーを閉じる', 'ディレクトリを削除', '画像を開きます', '画像を削除', '画像を閉じる'],
      { to: 'ja' },
    );
    expect(summary).toEqual([['term', 'folder', 'フォルダー 1,2', 'ディレクトリ 3']]);
  });

  it('scores a translation the same whatever others are given', async () => {
    const systems = [
      { name: 'other', lines: corrected },
      { name: 'vendor', lines: translation },
    ];
    const together = (await measureConsistency({ source, systems }, { from: 'en', to: 'de' })).systems[1];
    expect(together.documents).toEqual((await check(source, translation)).documents);
  });

  it('leaves out a huge line with a warning, and keeps later line numbers', async () => {
    const warnings: string[] = [];
    const reporter = { ...silentReporter, warn: (message: string) => warnings.push(message) };
    const { summary } = await check(['printer '.repeat(5000), ...source], ['Ding '.repeat(5000), ...translation], {
      reporter,
    });
    expect(summary).toEqual([['term', 'printer', 'Drucker 2,3,5', 'Gerät 4']]);
    expect(warnings).toEqual([expect.stringContaining('not checked (1, from line 1)')]);
  });

  it('refuses translations of another length', async () => {
    await expect(check(source, ['x'])).rejects.toThrow('the source has 11 lines, but vendor has 1');
  });
});

it('finds swaps planted in a reference translation, also in 75 lines given alone', { timeout: 60_000 }, async () => {
  const [source, target] = [await readLines(demoData('train.en')), await readLines(demoData('train.de'))];
  const whole = { source, target, marks: await readDocumentMarks(demoData('train.docs')), from: 'en', to: 'de' };
  for (const plots of [[whole], windowsOf(whole, 75)]) {
    const outcomes: boolean[] = [];
    for (const plot of plots) {
      const { target, plants } = plantSwaps(plot, whole.target, 3, 1);
      const { findings } = await check(plot.source, target, { ...plot, threads: 1 });
      outcomes.push(...plants.map((plant) => isFound(plant, findings)));
    }
    expect(outcomes.length).toBeGreaterThan(50);
    expect(outcomes.filter(Boolean).length / outcomes.length).toBeGreaterThanOrEqual(0.85);
  }
});
