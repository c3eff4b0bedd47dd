import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readGlossary, readTermBase } from '../../src/formats/glossary.js';
import { fileWith } from './support.js';

const EN_DE = { from: 'en', to: 'de' };
const ENTRIES = [
  { source: 'folder', target: 'Ordner' },
  { source: 'folder', target: 'Verzeichnis' },
  { source: 'folder', target: 'Mappe', status: 'forbidden' },
  { source: 'Nimbus', target: 'Nimbus', status: 'untranslated', matchesCase: true },
  { source: 'Mail', target: 'Post', matchesCase: true },
  { source: '', target: 'Handy', status: 'forbidden' },
];
const ROWS = [
  ['en', 'de', 'Status', 'Case sensitive'],
  ['folder', 'Verzeichnis', 'admitted', ''],
  ['folder', 'Ordner', 'preferred', 'no'],
  ['folder', 'Mappe', 'forbidden', ''],
  ['Nimbus', '', 'Do not translate', ''],
  ['Mail', 'Post', '', 'yes'],
  ['', 'Handy', 'deprecated', ''],
];

function workbook(sheets) {
  const names = Object.keys(sheets);
  const cells = (row, line) =>
    row.map((text, at) => `<c r="${'ABCD'[at]}${line}" t="inlineStr"><is><t>${text}</t></is></c>`).join('');
  const rows = (table) => table.map((row, at) => `<row r="${at + 1}">${cells(row, at + 1)}</row>`).join('');
  const kinds = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${kinds}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${kinds}/worksheet" Target="worksheets/sheet${at + 1}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet><sheetData>${rows(sheets[name])}</sheetData></worksheet>`,
      ]),
    ),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

const term = (text, type, note) =>
  `<tig><term>${text}</term>${type ? `<termNote type="${type}">${note}</termNote>` : ''}</tig>`;
const status = (text, value) => term(text, 'administrativeStatus', `${value}Term-admn-sts`);
const language = (tag, ...terms) => `<langSet xml:lang="${tag}">${terms.join('')}</langSet>`;
const TBX = [
  language('en', term('folder')) +
    language('de', status('Mappe', 'deprecated'), status('Verzeichnis', 'admitted'), status('Ordner', 'preferred')),
  `<descrip type="translatable">no</descrip>${language('en', term('Nimbus'))}`,
  language('en', term('Mail', 'caseSensitive', 'true')) + language('de', term('Post')),
  language('de', status('Handy', 'deprecated')),
];

test.each([
  ['rows.csv', ROWS.join('\n')],
  [
    'columns.tsv',
    'English\tGerman\tSynonyms\tDo not use\tDNT\tMatch case\nfolder\tOrdner\tVerzeichnis\tMappe\t\t\nNimbus\t\t\t\tx\t\nMail\tPost\t\t\t\tx\n\t\t\tHandy\t\t\n',
  ],
  [
    'base.tbx',
    `<martif><text><body>${TBX.map((entry) => `<termEntry>${entry}</termEntry>`).join('')}</body></text></martif>`,
  ],
  ['one.xlsx', workbook({ Notes: [['Ask', 'before editing']], Terms: [['Our terms'], [], ...ROWS] })],
  ['two.xlsx', workbook({ Terms: ROWS.slice(0, -1), Forbidden: [ROWS[0], ['', 'Handy']] })],
])('%s gives each term its status', async (name, content) => {
  const path = fileWith(name, content);
  expect(await readTermBase(path, EN_DE)).toEqual(ENTRIES);
  expect(await readGlossary(path, EN_DE)).toEqual(ENTRIES.filter((entry) => entry.status !== 'forbidden'));
});

test('a file that is no workbook is refused by name', async () => {
  await expect(readTermBase(fileWith('a.xlsx', 'en,de\n'), EN_DE)).rejects.toThrow(/a\.xlsx.*not a workbook/);
});
