import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines, unpackDevSets, unpackEngineData, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, costAfter, measureCommand, medianOf } from './harness.js';
import { writeScaleCorpus } from './scale-corpus.js';

const WORDS = Number(process.env.BENCH_WORDS ?? 40e6);

/** `build` on a large corpus against a tenth of it, and translating with it against the model of the real text. */
export default function* scaleBenchmark(scratch: string): Generator<BenchRow> {
  const { train, test } = unpackEngineData(scratch);
  const [dev] = unpackDevSets(scratch);
  const build = (stem: string): Cost =>
    measureCommand(scratch, [
      'build',
      `${stem}.project`,
      stem,
      '--from',
      'de',
      '--to',
      'en',
      '--rounds',
      '1',
      '--dev',
      dev,
    ]);
  const [tenth, whole] = [join(scratch, 'tenth'), join(scratch, 'whole')];
  writeScaleCorpus(tenth, WORDS / 10);
  const { pairs, words } = writeScaleCorpus(whole, WORDS);
  const [small, large] = [build(tenth), build(whole)];
  yield {
    work: `build, ${pairs} pairs, ${words.join(' and ')} words`,
    ours: large,
    peer: { name: 'a tenth of the text', ...small },
    remark: `${(large.cpuSeconds / small.cpuSeconds / 10).toFixed(2)} times linear`,
  };

  build(train);
  const line = writeLines(join(scratch, 'line.de'), readLines(`${test}.de`).slice(0, 1));
  const translate = (stem: string, ...input: string[]): Cost =>
    measureCommand(scratch, ['translate', `${stem}.project`, ...input, '--threads', '1']);
  const [real, scaled] = [train, whole].map((stem) => {
    const loading = medianOf(3, () => translate(stem, line));
    return {
      loading,
      rest: costAfter(
        medianOf(3, () => translate(stem, `${test}.de`, '--docs', `${test}.docs`)),
        loading,
      ),
    };
  });
  const name = 'the de-en model';
  yield { work: 'load the large model and translate one line', ours: scaled.loading, peer: { name, ...real.loading } };
  yield { work: 'translate the test sets after loading', ours: scaled.rest, peer: { name, ...real.rest } };
  const stdout = join(scratch, 'summary.json');
  const ours = measureCommand(scratch, ['export', `${whole}.project`, join(scratch, 'tables'), '--json'], { stdout });
  yield { work: 'export the large model', ours, remark: `${JSON.parse(readFileSync(stdout, 'utf8')).rows} rows` };
}
