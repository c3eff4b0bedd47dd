import { beforeAll, describe, expect, it } from 'vitest';
import { learnPairs } from '../../../src/engine/learn.js';
import { buildProject } from '../../../src/engine/systems/build.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { withProject } from '../../../src/project/database/project.js';
import { folderWith } from '../../support/index.js';
import { demoCopies, entry, fileWith, open, tsv } from './support.js';

const copy = demoCopies();
const xliff = (unit: string) =>
  `<xliff version="1.2"><file original="a" source-language="de" target-language="en"><body><trans-unit id="1">${unit}</trans-unit></body></file></xliff>`;
const TAGGED = '<source><g id="1">Niemand</g> öffnet <g id="2">den Ordner</g>.</source>';
const STORED = {
  '%s gehört %s': '%2$s owns %1$s',
  '%d.%m.%Y': '%m/%d/%Y',
  'Kein Papier.\nBitte nachfüllen.': 'The tray has run out of paper.\nRefill it.',
  'Nach 14 Tagen wird die Rechnung ohne weitere Frage storniert.':
    'We cancel, no questions asked, any bill older than 14 days.',
  'Solange niemand widerspricht, bleibt die Datei für immer hier.':
    'The file stays here for good unless somebody objects.',
};
const FILES = {
  'app.po': [
    ...Object.entries(STORED).map(([source, target]) => entry(source, target)),
    entry('Schloss', 'Padlock', 'tool'),
    entry('Schloss', 'Palace', 'sight'),
  ].join(''),
  'steps.tsv': tsv(['Erst', 'First'], ['Weiter', 'Next'], ['Pause', 'Break'], ['Weiter', 'Resume'], ['Schluss', 'End']),
  'done.xlf': xliff(
    `${TAGGED}<target state="final"><g id="2">That folder</g> is opened by <g id="1">no one</g>.</target>`,
  ),
};

describe.each([
  ['before training', false],
  ['after training', true],
])('%s', (_, isTrained) => {
  let project: string;
  beforeAll(async () => {
    project = await copy(FILES, isTrained);
  });

  it('an exact match comes back with its arguments, fields and line breaks as stored', async () => {
    const { po, line } = await open(project);
    expect(await po(...Object.keys(STORED).map((source) => entry(source)))).toEqual(Object.values(STORED));
    expect(await line('%s gehört %s')).toMatchObject({
      text: '%2$s owns %1$s',
      origin: 'memory',
      match: 1,
      confidence: 1,
    });
  });

  it('tags stay around their words, take the ids of the new file, and are left out of plain text', async () => {
    const { file, line } = await open(project);
    const written = await file('new.xlf', xliff(TAGGED.replace('"1"', '"a"').replace('"2"', '"b"')));
    expect(written).toContain('<g id="b">That folder</g> is opened by <g id="a">no one</g>.');
    expect((await line('Niemand öffnet den Ordner.')).text).toBe('That folder is opened by no one.');
  });

  it('the context, and then the neighbours, choose between matches', async () => {
    const { po, lines } = await open(project);
    expect(await po(entry('Schloss', '', 'tool'), entry('Schloss', '', 'sight'))).toEqual(['Padlock', 'Palace']);
    expect((await lines(['Erst', 'Weiter']))[1].text).toBe('Next');
    expect((await lines(['Weiter', 'Schluss']))[0].text).toBe('Resume');
  });

  it('a near match keeps its wording, and has only the difference translated', async () => {
    const [number, word] = await (await open(project)).lines([
      'Nach 90 Tagen wird die Rechnung ohne weitere Frage storniert.',
      'Solange niemand widerspricht, bleibt die Tabelle für immer hier.',
    ]);
    expect(number).toMatchObject({
      text: 'We cancel, no questions asked, any bill older than 90 days.',
      origin: 'repaired',
      match: 0.9,
    });
    expect(word.text).toMatch(/^The (table|spreadsheet) stays here for good unless somebody objects\.$/);
  });
});

it('a later correction beats frequency and neighbours, but not another context', async () => {
  const project = await copy(FILES);
  await importCorpora(project, [fileWith('review.tsv', tsv(['Weiter', 'Go on'], ['Schloss', 'Latch']))]);
  const { lines, po } = await open(project);
  expect((await lines(['Erst', 'Weiter', 'Pause']))[1].text).toBe('Go on');
  expect(await po(entry('Schloss', '', 'tool'), entry('Schloss'))).toEqual(['Padlock', 'Latch']);
});

it('a pair that was learnt as plain text serves a unit with tags', async () => {
  const { engine, file } = await open(await copy());
  await learnPairs(engine, [{ source: 'Niemand öffnet den Ordner.', target: 'Nobody opens said folder.' }]);
  const [, target] = /<target.*?>(.*)<\/target>/.exec(await file('new.xlf', xliff(TAGGED)));
  expect(target).toMatch(/^<g id="1">Nobody<\/g> .*<g id="2">.*folder/);
  expect(target.replace(/<.*?>/g, '')).toBe('Nobody opens said folder.');
});

it('a short line of a bulk corpus is reused only if the system would write it too', async () => {
  const long = 'Die Datei wurde gestern Abend in einem anderen Ordner gespeichert.';
  const project = await copy(
    {
      'crawl.tsv': tsv(['Die Datei', 'The file'], ['Die Datei', 'Click here'], [long, 'Last night it went elsewhere.']),
    },
    true,
  );
  await withProject(project, { write: true }, ({ db }) => db.exec("UPDATE memories SET origin = 'bulk'"));
  expect(await (await open(project)).lines(['Die Datei', long])).toMatchObject([
    { text: 'The file', match: 1 },
    { text: 'Last night it went elsewhere.', origin: 'memory' },
  ]);
});

it('each plural form comes back as stored, and shapes the same form of a new entry', async () => {
  const rule = 'nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);';
  const header = entry('', `Language: pl\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: ${rule}\n`);
  const nouns = {
    ticket: ['bilet', 'bilety', 'biletów'],
    window: ['okno', 'okna', 'okien'],
    letter: ['list', 'listy', 'listów'],
  };
  const verbs = { Close: 'Zamknij', Show: 'Pokaż', Hide: 'Ukryj', Print: 'Drukuj' };
  const counted = (verb, noun) => [`${verb} %d ${noun}`, `${verb} %d ${noun}s`];
  const entries = Object.entries(verbs).flatMap(([verb, polish]) =>
    Object.entries(nouns).map(([noun, forms]) =>
      verb === 'Print'
        ? entry(`${verb} ${noun}`, `${polish} ${forms[0]}`)
        : entry(
            counted(verb, noun),
            forms.map((form) => `${polish} %d ${form}`),
          ),
    ),
  );
  const [project, memory] = [folderWith()('p'), fileWith('pl.po', header + entries.join(''))];
  const dev = [fileWith('dev.po', header + entry('Hide ticket', 'Ukryj bilet'))];
  await buildProject(project, [memory], { from: 'en', to: 'pl', dev, rounds: 0, threads: 1 });
  const { po } = await open(project);
  expect(
    await po(header, entry(counted('Show', 'ticket'), ['', '', '']), entry(counted('Print', 'window'), ['', '', ''])),
  ).toEqual([...nouns.ticket.map((form) => `Pokaż %d ${form}`), ...nouns.window.map((form) => `Drukuj %d ${form}`)]);
});

it('an unknown form is translated as a known one, and a name is not', async () => {
  const { line } = await open(await copy());
  expect((await line('Die Datei ist in dem ältestem neuem Ordner.')).text).toContain('new');
  expect((await line('Herr Bauen öffnet die Datei.')).text).toContain('Bauen');
});

it('a decimal keeps its point only where the memory does', async () => {
  const translated = async (mark: string) => {
    const pairs = [1, 2, 3, 4, 5, 6, 7].map((digit) => entry(`Zoom ${digit}.5`, `Zoom ${digit}${mark}5`));
    const [project, dev] = [folderWith()('p'), [fileWith('dev.po', entry('Zoom in', 'Zoom avant'))]];
    await buildProject(project, [fileWith('fr.po', pairs.join(''))], {
      from: 'en',
      to: 'fr',
      dev,
      rounds: 0,
      threads: 1,
    });
    return (await (await open(project)).line('9.25')).text;
  };
  expect([await translated('.'), await translated(',')]).toEqual(['9.25', '9,25']);
});
