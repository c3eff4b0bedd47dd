import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alignCorpus } from 'genrewise';
import { collect } from '../../src/core/read.js';
import { readCorpus } from '../../src/formats/corpus.js';
import { tokenize } from '../../src/text/tokenize.js';
import { alignmentErrorRate } from '../../test/models/alignment/error-rate.js';
import { type BenchRow, measure, measureCall, measureCommand, sharedData, totalCost } from './harness.js';

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').split('\n').slice(0, -1);

/** Both directions and their symmetrisation, into `output`. */
function runFastAlign(scratch: string, corpus: string, output: string): BenchRow['peer'] {
  const folder = process.env.FAST_ALIGN_BIN;
  if (!folder) return undefined;
  const [forward, reverse] = [join(scratch, 'forward'), join(scratch, 'reverse')];
  const align = [join(folder, 'fast_align'), '-i', corpus, '-d', '-o', '-v'];
  const symmetrize = [join(folder, 'atools'), '-i', forward, '-j', reverse, '-c', 'grow-diag-final-and'];
  const costs = [
    measure(scratch, align, { stdout: forward }),
    measure(scratch, [...align, '-r'], { stdout: reverse }),
    measure(scratch, symmetrize, { stdout: output }),
  ];
  return { name: 'fast_align', ...totalCost(costs) };
}

/** A training corpus as fast_align wants it: tokenised, lower-cased, with no empty side. */
async function prepare(scratch: string, from: string): Promise<string> {
  const pairs = await collect(readCorpus(sharedData(`${from}-en`, 'train'), { from, to: 'en' }));
  const sides = pairs.map(({ source, target }) => [tokenize(source, from), tokenize(target, 'en')]);
  const lines = sides
    .filter((pair) => pair.every(({ length }) => length > 0))
    .map((pair) => pair.map((tokens) => tokens.join(' ').toLowerCase().replaceAll('|', '/')).join(' ||| '));
  const path = join(scratch, `${from}-en.txt`);
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

export default async function* benchmark(scratch: string): AsyncIterable<BenchRow> {
  const [ourLinks, peerLinks] = [join(scratch, 'ours'), join(scratch, 'peer')];
  const command = (corpus: string): BenchRow['ours'] =>
    measureCommand(scratch, ['align', corpus, '--tokenized', '--threads', '1'], { stdout: ourLinks });

  const hansards = sharedData('formats', 'enfr.src-tgt');
  const errorRate = (path: string): string =>
    alignmentErrorRate(linesOf(path), linesOf(sharedData('formats', 'enfr.gold'))).toFixed(3);
  const [ours, peer] = [command(hansards), runFastAlign(scratch, hansards, peerLinks)];
  const remark = `error rate ${errorRate(ourLinks)}${peer ? ` against ${errorRate(peerLinks)}` : ''}`;
  yield { work: 'align 447 en-fr pairs', ours, peer, remark };

  const arabic = await prepare(scratch, 'ar');
  yield {
    work: 'alignCorpus, ar-en train',
    ours: await measureCall(async () => [...(await alignCorpus(arabic, { tokenized: true, threads: 1 })).pairs]),
    peer: runFastAlign(scratch, arabic, peerLinks),
  };

  const german = await prepare(scratch, 'de');
  yield { work: 'align de-en train', ours: command(german), peer: runFastAlign(scratch, german, peerLinks) };
  yield {
    work: 'align de-en train, 2 threads',
    ours: measureCommand(scratch, ['align', german, '--tokenized', '--threads', '2']),
  };
}
