import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { demoData } from '../support/demo-project.js';
import { cliPath, folderWith } from '../support/index.js';

const MEMORY_CAP_MB = 640;

/** A few megabytes that unzip to two gigabytes. */
function endless(filler: string, start = '') {
  const member = gzipSync(filler.repeat(Math.floor(2 ** 20 / filler.length)));
  return Buffer.concat([gzipSync(start), ...new Array(2048).fill(member)]);
}

const path = folderWith({
  'line.gz': endless('a'),
  'lines.gz': endless('ab\n'),
  'paragraphs.gz': endless(`${'a'.repeat(4095)}\n`),
  'rows.tsv.gz': endless('ab\tcd\n'),
  'deep.tmx.gz': endless('<hi>', '<tmx>'),
  'deep.jsonl.gz': endless('[\n', '{"text":'),
  'page.html.gz': endless('<p>a\n'),
  'model.arpa.gz': endless('a', '\\data\\\n'),
  'peak.cjs': "process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));",
});
const DE_EN = '--from de --to en';

it.each([
  [`import out line.gz ${DE_EN}`, /line.gz:1: the line is longer than/],
  ['align line.gz --save out', /line.gz:1: the line is longer than/],
  ['lm build line.gz --out out', /line.gz:1: the line is longer than/],
  ['lm score model.arpa.gz TEXT', /model.arpa.gz:\d+: .*too long/],
  ['rerank line.gz', /line.gz:1: the line is longer than/],
  [`adapt-table line.gz --corpus CORPUS --like TEXT ${DE_EN} --out out`, /line.gz: a line is longer than/],
  ['translate lines.gz TEXT --out out', /lines.gz: .*limit of 4194304 segments/],
  ['score lines.gz --ref TEXT', /lines.gz: .*limit of 4194304 segments/],
  ['score paragraphs.gz --ref TEXT', /paragraphs.gz: .*limit of 268435456 characters/],
  [`consistency rows.tsv.gz ${DE_EN}`, /rows.tsv.gz: .*limit of 1048576 segments/],
  [`convert deep.tmx.gz ${DE_EN} --out out`, /deep.tmx.gz:1: nested deeper than the limit of 200/],
  ['tag deep.jsonl.gz --out out', /deep.jsonl.gz:1: nested deeper than the limit of 200/],
  ['tag page.html.gz --out out', /page.html.gz: .*limit of 67108864 characters/],
])('%s is refused within the memory cap', (command, message) => {
  const args = command.split(' ').map((word) => ({ TEXT: demoData('test.de'), CORPUS: demoData('dev') })[word] ?? word);
  const flags = [`--max-old-space-size=${MEMORY_CAP_MB}`, '--require', path('peak.cjs')];
  const { status, stderr, output } = spawnSync(process.execPath, [...flags, cliPath, ...args, '--threads', '1'], {
    cwd: path(),
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(message) });
  const peakMegabytes = Number.parseInt(output[3] ?? '', 10) / 1024;
  expect(peakMegabytes).toBeLessThan(MEMORY_CAP_MB);
  expect(existsSync(path('out'))).toBe(false);
});
