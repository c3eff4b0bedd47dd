import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkDelivery } from '../../../src/index.js';
import { folderWith } from '../../support/index.js';

const FIELDS = [
  'Project-Id-Version: app 2',
  'PO-Revision-Date: 2024-05-01 10:00+0200',
  'Last-Translator: A',
  'Language-Team: B',
  'Language: de',
  'MIME-Version: 1.0',
  'Content-Type: text/plain; charset=UTF-8',
  'Content-Transfer-Encoding: 8bit',
  'Plural-Forms: nplurals=2; plural=n != 1;',
];
const HEADER = `msgid ""\nmsgstr "${FIELDS.join('\\n')}\\n"\n\n`;
const SINGLE = 'msgid "Print"\nmsgstr "Drucken"\n\n';
const PLURAL = '#, c-format\nmsgid "%d song"\nmsgid_plural "%d songs"\nmsgstr[0] "%d Lied"\nmsgstr[1] "%d Lieder"\n';
const SOUND = HEADER + SINGLE + PLURAL;

async function findingsOf(catalogue: string) {
  const file = folderWith({ 'de.po': catalogue })('de.po');
  const { findings } = await checkDelivery(file, undefined, { from: 'en', to: 'de', ignore: ['consistency'] });
  return { file, findings };
}

const msgfmt = (file: string) =>
  spawnSync('msgfmt', ['-c', '-o', `${file}.mo`, file], { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
const hasMsgfmt = spawnSync('msgfmt', ['--version']).status === 0;

const EDITS: [finding: string | undefined, before: string, after: string][] = [
  [undefined, '"%d Lied"', '"Ein Lied"'],
  [undefined, '"%d song"', '"One song"'],
  [undefined, SINGLE, `${SINGLE}msgctxt "verb"\n${SINGLE}`],
  ['error header', HEADER, ''],
  ['warning header', 'app 2', 'PACKAGE VERSION'],
  ['warning header', 'Language: de\\n', ''],
  ['warning header', 'UTF-8', 'CHARSET'],
  ['error plural', FIELDS[8], 'X-Note: none'],
  ['error plural', 'nplurals=2; plural=n != 1', 'nplurals=INTEGER; plural=EXPRESSION'],
  ['error plural', 'n != 1', 'n % 3'],
  ['error plural', 'n != 1', '1 / n'],
  ['error syntax', 'n != 1', 'n !! 1'],
  ['error plural', 'nplurals=2', 'nplurals=3'],
  ['error plural', 'Lieder"\n', 'Lieder"\nmsgstr[2] "%d Lieder"\n'],
  ['error plural', 'msgstr[1]', 'msgstr[2]'],
  ['error directive', '"%d Lieder"', '"Viele Lieder"'],
  ['error duplicate', SINGLE, SINGLE + SINGLE],
  ['error newline', 'Drucken', '\\nDrucken'],
  ['error newline', 'Lieder', 'Lieder\\n'],
  ['error syntax', 'Drucken', 'Dru\\cken'],
  ['error syntax', 'Drucken"', 'Drucken'],
];

it.each(EDITS)('gives %s when %j becomes %j, as msgfmt does', async (finding, before, after) => {
  const { file, findings } = await findingsOf(SOUND.replace(before, after));
  const names = findings.map(({ severity, kind }) => `${severity} ${kind}`);
  if (finding) expect(names).toContain(finding);
  else expect(names).toEqual([]);
  if (!hasMsgfmt) return;
  const { status, stderr } = msgfmt(file);
  expect([status !== 0, stderr !== '']).toEqual([names.some((name) => name.startsWith('error')), names.length > 0]);
});

describe.skipIf(!hasMsgfmt).each([
  [
    'c',
    ['%s', '%d', '%i', '%u', '%x', '%ld', '%5.2f', '%g', '%%', '%c', '%.*s', '%zu'],
    ['%1$s', '%2$d', '%1$d', '%2$s', '%'],
  ],
  ['python', ['%s', '%d', '%i', '%.1f', '%%'], ['%(a)s', '%(b)d', '%(a)d', '%']],
  ['python', ['%(a)s', '%(b)d', '%%'], ['%(a)d', '%(c)s', '%s', '%']],
  ['python-brace', ['{a}', '{b}', '{0}', '{{'], ['{c}', '{1}', '{']],
])('%s-format of %j', (format, usual, odd) => {
  it('faults the very entries that msgfmt does', async () => {
    const some = (parts: string[]) => fc.array(fc.constantFrom(...parts), { maxLength: 2 });
    const pairs = fc.sample(fc.tuple(some(usual), some([...usual, ...odd])), { numRuns: 1500, seed: 1 });
    const entries = pairs.map(
      ([source, target], at) =>
        `#, ${format}-format\nmsgctxt "${at}" msgid "=${source.join('=')}=" msgstr "=${target.join('=')}="\n`,
    );
    const { file, findings } = await findingsOf(HEADER + entries.join(''));
    const entriesAt = (lines: number[]) => [...new Set(lines)].map((line) => entries[(line - 5) / 2]);
    const theirs = [...msgfmt(file).stderr.matchAll(/\.po:(\d+):/g)].map(([, line]) => Number(line));
    const ours = findings.filter(({ severity }) => severity === 'error').map(({ fileLine }) => fileLine);
    expect(theirs.length).toBeGreaterThan(100);
    expect(theirs.length).toBeLessThan(pairs.length - 50);
    expect(entriesAt(ours)).toEqual(entriesAt(theirs));
  });
});
