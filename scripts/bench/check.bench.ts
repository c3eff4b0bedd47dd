import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { formatShare } from '../../src/core/display.js';
import { ruleFindings } from '../../src/quality/check/findings.js';
import { readChecked } from '../../src/quality/check/read.js';
import type { CheckedSegment } from '../../src/quality/check/types.js';
import type { RuleContext } from '../../src/quality/rules/rule.js';
import { parseSegment } from '../../src/text/segments/parse.js';
import { writeContent } from '../../src/text/segments/segment.js';
import { type BenchRow, type Cost, cliPath, measure, measureCall, sharedData } from './harness.js';
import { PLANTERS } from './planted-faults.js';

const LANGUAGES = ['fr', 'ru', 'pl', 'ja', 'zh_CN'];
/** The rules were tuned on the dev sets and the other four applications. */
const HELD_OUT = [
  'test',
  ...'gnome-builder gnome-control-center gnome-software gnumeric gthumb orca rhythmbox shotwell'
    .split(' ')
    .map((name) => `memory/${name}`),
];
const MOST_PLANTED = 100;

/** The held-out catalogues of a language as one. */
function catalogueOf(scratch: string, language: string): string {
  const parts = HELD_OUT.map((name, at) => {
    const part = join(scratch, `${at}.po`);
    writeFileSync(part, gunzipSync(readFileSync(sharedData('l10n', language, `${name}.po.gz`))));
    return part;
  });
  const file = join(scratch, `${language}.po`);
  execFileSync('msgcat', ['--use-first', '-o', file, ...parts]);
  return file;
}

/** For each fault planted, whether it drew a finding that the sound translation does not. */
function plant(segments: CheckedSegment[], planter: (typeof PLANTERS)[string], context: RuleContext): boolean[] {
  const spoilt = segments.flatMap((segment) => {
    const { source, target } = segment;
    const sound = writeContent(target?.content ?? []);
    const faulty = planter(sound, writeContent(source.content), source);
    return source.plural || faulty === sound ? [] : { segment, faulty };
  });
  const step = Math.ceil(spoilt.length / MOST_PLANTED);
  return spoilt
    .filter((_, at) => at % step === 0)
    .map(({ segment, faulty }) => {
      const { source } = segment;
      const known = ruleFindings([segment], context).map(({ message }) => message);
      const target = parseSegment([faulty], source.syntax, { source });
      return ruleFindings([{ ...segment, target }], context).some(({ message }) => !known.includes(message));
    });
}

async function accuracyOn(file: string, context: RuleContext): Promise<string> {
  const { segments } = await readChecked(file, undefined, context);
  const findings = ruleFindings(segments, context);
  const shareWith = (severity: string): string => {
    const lines = new Set(findings.filter((finding) => finding.severity === severity).map(({ line }) => line));
    return ((100 * lines.size) / segments.length).toFixed(2);
  };
  const kinds = Object.entries(PLANTERS).map(([name, planter]) => ({ name, found: plant(segments, planter, context) }));
  const shareOf = (found: boolean[]): number => found.filter(Boolean).length / found.length;
  const all = kinds.flatMap(({ found }) => found);
  const weak = kinds.filter(({ found }) => shareOf(found) < 0.95);
  return [
    `of ${segments.length} human translations ${shareWith('error')}% have errors, ${shareWith('warning')}% warnings`,
    `${formatShare(shareOf(all))} of ${all.length} planted faults found`,
    ...weak.map(({ name, found }) => `${name} ${formatShare(shareOf(found))}`),
  ].join('; ');
}

export default async function* checkBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  for (const to of LANGUAGES) {
    const file = catalogueOf(scratch, to);
    let remark = '';
    const ours = await measureCall(async () => {
      remark = await accuracyOn(file, { from: 'en', to });
    });
    yield { work: `planted faults in ${to}`, ours, remark };
  }
  const file = join(scratch, 'ru.po');
  const { PEER_PYTHON } = process.env;
  const filtering = [
    `${PEER_PYTHON}`,
    '-m',
    'translate.filters.pofilter',
    '--gnome',
    '--language=ru',
    '--progress=none',
    file,
    join(scratch, 'failed.po'),
  ];
  const peer = PEER_PYTHON === undefined ? undefined : { name: 'pofilter', ...measure(scratch, filtering) };
  // Errors in the catalogue make the command exit with 1.
  const check = [process.execPath, cliPath, 'check', file, '--from', 'en', '--to', 'ru', '--json', '--threads', '1'];
  const checking = (...flags: string[]): Cost =>
    measure(scratch, ['sh', '-c', '"$@"; [ $? -le 1 ]', '', ...check, ...flags]);
  yield { work: 'check ru, the rules alone', ours: checking('--ignore', 'consistency'), peer };
  yield { work: 'check ru, with consistency', ours: checking(), peer };
}
