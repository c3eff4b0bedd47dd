import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { convertCorpus, readCorpus, readDocuments } from 'genrewise';
import { type BenchRow, measure, measureCall, measureCommand, sharedData } from './harness.js';

const LANGUAGES = { from: 'de', to: 'en' };
const FLAGS = ['--from', 'de', '--to', 'en'];
const DUMP_BYTES = 2 ** 30;

// The same conversion with translate-toolkit, the usual Python library for TMX.
const PEER_CONVERSION = `
import json, sys
from translate.storage import tmx
for unit in tmx.tmxfile.parsefile(sys.argv[1]).units:
    print(json.dumps({"source": unit.source, "target": unit.target}, ensure_ascii=False))
`;

async function countRow(work: string, batches: AsyncIterable<unknown[]>): Promise<BenchRow> {
  let count = 0;
  const ours = await measureCall(async () => {
    for await (const batch of batches) count += batch.length;
  });
  return { work, ours, remark: `${count} records, ${Math.round(count / ours.cpuSeconds)} a CPU second` };
}

function commandRow(scratch: string, work: string, tmx: string, flags: string[]): BenchRow {
  const python = process.env.PEER_PYTHON;
  const linesWritten = (): number => readFileSync(join(scratch, 'stdout.txt'), 'utf8').split('\n').length - 1;
  const row = { work, ours: measureCommand(scratch, ['convert', tmx, ...flags]), remark: `${linesWritten()} pairs` };
  if (python === undefined) return row;
  const peer = { name: 'translate-toolkit', ...measure(scratch, [python, '-c', PEER_CONVERSION, tmx]) };
  return { ...row, peer, remark: `${row.remark}, peer ${linesWritten()}` };
}

export default async function* formats(scratch: string): AsyncGenerator<BenchRow> {
  const dump = join(scratch, 'dump.jsonl');
  const documents = gunzipSync(readFileSync(sharedData('genre', 'frecore.train.jsonl.gz')));
  do appendFileSync(dump, documents);
  while (statSync(dump).size < DUMP_BYTES);
  yield countRow('readDocuments, 1 GB of JSON Lines', readDocuments([dump]));

  const train = sharedData('de-en', 'train');
  yield countRow('readCorpus, zipped stem', readCorpus(train, LANGUAGES));
  for (const name of ['stem', 'pairs.tsv', 'pairs.jsonl', 'pairs.tmx']) {
    await convertCorpus(train, join(scratch, name), LANGUAGES);
    yield countRow(`readCorpus, ${name}`, readCorpus(join(scratch, name), LANGUAGES));
  }
  yield commandRow(scratch, 'convert, large TMX', join(scratch, 'pairs.tmx'), FLAGS);
  yield commandRow(scratch, 'convert, small TMX', sharedData('formats', 'pontoon.en-fo.tmx'), [
    '--from',
    'en',
    '--to',
    'fo',
  ]);
}
