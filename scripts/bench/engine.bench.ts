import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { scoreTexts } from 'genrewise';
import { DEFAULT_BEAM } from '../../src/adapt/system.js';
import { GENRES, readLines, setLines, unpackDevSets, unpackEngineData, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, costAfter, measureCommand, medianOf, totalCost } from './harness.js';
import { type MosesRun, runMoses, USUAL_POP_LIMIT } from './moses-peer.js';

const BEAMS = [2, 5, DEFAULT_BEAM, 30];
const ONE_THREAD = ['--threads', '1'];

const named = (name: string, cost?: Cost): BenchRow['peer'] => cost && { name, ...cost };

/** The mean over the five test sets of lower-cased BLEU. */
async function describeBleu(output: string): Promise<string> {
  const lines = readLines(output);
  const scores: number[] = [];
  for (const genre of GENRES) {
    const references = setLines(`test.${genre}.en`);
    const system = { name: genre, lines: lines.splice(0, references.length) };
    const { systems } = await scoreTexts([system], [references], { metrics: ['bleu'], lowercase: true, threads: 1 });
    scores.push(systems[0].bleu as number);
  }
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return `BLEU ${mean.toFixed(2)} (${scores.map((score) => score.toFixed(1)).join(' ')})`;
}

/** With no system `export` writes the plain tables of Moses, and with no index it makes that first. */
function exportFromAlignedText(scratch: string, project: string): Omit<BenchRow, 'work'> {
  const [copy, stdout] = [join(scratch, 'aligned'), join(scratch, 'summary.json')];
  cpSync(project, copy, { recursive: true });
  for (const file of readdirSync(copy, { recursive: true, encoding: 'utf8' })) {
    if (file.endsWith('phrase-index.model')) rmSync(join(copy, file));
  }
  new Database(join(copy, 'project.sqlite')).exec('DELETE FROM systems').close();
  const ours = measureCommand(scratch, ['export', copy, join(scratch, 'tables'), '--json', ...ONE_THREAD], { stdout });
  return { ours, remark: `${JSON.parse(readFileSync(stdout, 'utf8')).rows} rows; ours also writes the ARPA file` };
}

/** Our side of each row. Rows that compare on the peer's own tokens are left out if it did not run. */
export async function* engineRows(scratch: string, moses?: MosesRun): AsyncGenerator<BenchRow> {
  const { train, test } = unpackEngineData(scratch);
  const dev = ['--dev', ...unpackDevSets(scratch)];
  const project = join(scratch, 'project');
  const run = (...args: string[]): Cost => measureCommand(scratch, [...args, ...ONE_THREAD]);

  yield {
    work: 'Raw text to an untuned model',
    ours: run('build', project, train, '--from', 'de', '--to', 'en', '--rounds', '0', ...dev),
    peer: named('Moses pipeline', moses && totalCost(Object.values(moses.training))),
  };
  yield {
    work: 'Aligned text to phrase and reordering tables',
    ...exportFromAlignedText(scratch, project),
    peer: named('train-model.perl', moses?.training.tables),
  };
  if (moses) {
    yield {
      work: 'Align both ways',
      ours: run('align', moses.tokens.pairs, '--tokenized'),
      peer: named('fast_align', moses.training.align),
    };
    yield {
      work: 'Build a 5-gram language model',
      ours: run('lm', 'build', moses.tokens.english, '--tokenized', '--out', join(scratch, 'english.glm')),
      peer: named('lmplz + build_binary', moses.training.languageModel),
    };
  }
  yield { work: 'Tune', ours: run('adapt', project, ...dev), peer: named('moses2 + kbmira', moses?.tuning) };

  const line = writeLines(join(scratch, 'line.de'), readLines(`${test}.de`).slice(0, 1));
  const loading = medianOf(3, () => run('translate', project, line));
  yield { work: 'Load and translate one line', ours: loading, peer: named('moses2', moses?.decoding.oneLine) };

  const stdout = join(scratch, 'translations.en');
  const translate = (...flags: string[]): Cost =>
    measureCommand(scratch, ['translate', project, `${test}.de`, '--docs', `${test}.docs`, ...flags], { stdout });
  const curve = moses?.decoding.curve ?? [];
  // The two curves are listed side by side, so that the default beam meets the usual pop limit.
  for (const [point, beam] of BEAMS.entries()) {
    const ours = costAfter(translate('--beam', String(beam), ...ONE_THREAD), loading);
    const theirs = curve.at(point);
    yield {
      work: `Translate the test sets after loading, beam ${beam}`,
      ours,
      peer:
        theirs &&
        moses &&
        named(`moses2, pop limit ${theirs.popLimit}`, costAfter(theirs.cost, moses.decoding.oneLine)),
      remark: `${await describeBleu(stdout)}${theirs ? ` against ${await describeBleu(theirs.output)}` : ''}`,
    };
  }
  const usual = named('moses2, one thread', curve.find(({ popLimit }) => popLimit === USUAL_POP_LIMIT)?.cost);
  for (const threads of ['2', '8']) {
    yield {
      work: `Load and translate the test sets, ${threads} threads`,
      ours: translate('--threads', threads),
      peer: usual,
    };
  }
}

/** The whole job on German-English, on one thread. The peer takes about a quarter of an hour. */
export default function engineBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  return engineRows(scratch, runMoses(scratch));
}
