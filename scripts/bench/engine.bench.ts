import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { scoreTexts } from 'genrewise';
import { DEFAULT_BEAM } from '../../src/backends/phrase/system.js';
import { GENRES, readLines, setLines, unpackDevSets, unpackEngineData, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, costAfter, measureCommand, medianOf, totalCost } from './harness.js';
import { type MosesDecoding, type MosesRun, runMoses, THREAD_COUNTS, USUAL_POP_LIMIT } from './moses-peer.js';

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

/** Each decoder with its own model. The two curves are listed side by side, so that the default beam meets the usual pop limit. */
async function* translationRows(
  scratch: string,
  project: string,
  test: string,
  moses?: MosesDecoding,
): AsyncGenerator<BenchRow> {
  const line = writeLines(join(scratch, 'line.de'), readLines(`${test}.de`).slice(0, 1));
  const stdout = join(scratch, 'translations.en');
  const translate = (...flags: string[]): Cost =>
    measureCommand(scratch, ['translate', project, `${test}.de`, '--docs', `${test}.docs`, ...flags], { stdout });
  for (const system of ['document', 'baseline']) {
    const flags = ['--system', system, ...ONE_THREAD];
    const loading = medianOf(3, () => measureCommand(scratch, ['translate', project, line, ...flags]));
    yield { work: `Load ${system} and translate one line`, ours: loading, peer: named('moses2', moses?.oneLine) };
    for (const [point, beam] of BEAMS.entries()) {
      const ours = costAfter(translate('--beam', String(beam), ...flags), loading);
      const theirs = moses?.curve.at(point);
      yield {
        work: `Translate the test sets after loading, ${system}, beam ${beam}`,
        ours,
        peer: theirs && moses && named(`moses2, pop limit ${theirs.popLimit}`, costAfter(theirs.cost, moses.oneLine)),
        remark: `${await describeBleu(stdout)}${theirs ? ` against ${await describeBleu(theirs.output)}` : ''}`,
      };
    }
  }
  for (const threads of THREAD_COUNTS) {
    yield {
      work: `Load and translate the test sets, ${threads} threads`,
      ours: translate('--threads', String(threads)),
      peer: named(`moses2, pop limit ${USUAL_POP_LIMIT}`, moses?.threaded.get(threads)),
    };
  }
}

/** Both decoders with the tables, language model and weights of Moses. */
async function* sameModelRows(scratch: string, { peer, decoding }: MosesRun): AsyncGenerator<BenchRow> {
  const { source, line, config } = decoding.files;
  const loading = measureCommand(scratch, ['translate', config, line, ...ONE_THREAD]);
  yield {
    work: 'Load the moses.ini, with an ARPA file',
    ours: loading,
    peer: named('moses2, binary language model', decoding.oneLine),
  };
  const stdout = join(scratch, 'tokens.en');
  for (const { popLimit, cost, output } of decoding.curve) {
    const search = ['[search-algorithm]', '1', '[cube-pruning-pop-limit]', String(popLimit)];
    const limited = writeLines(join(scratch, 'limited.ini'), [...search, ...readLines(config)]);
    const ours = measureCommand(scratch, ['translate', limited, source, ...ONE_THREAD], { stdout });
    const text = peer.detokenize(stdout, join(scratch, 'translations.en'));
    yield {
      work: `Translate with the moses.ini after loading, pop limit ${popLimit}`,
      ours: costAfter(ours, loading),
      peer: named('moses2', costAfter(cost, decoding.oneLine)),
      remark: `${await describeBleu(text)} against ${await describeBleu(output)}`,
    };
  }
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

  run('adapt', project, '--method', 'baseline', ...dev);
  yield* translationRows(scratch, project, test, moses?.decoding);
  if (moses) yield* sameModelRows(scratch, moses);
}

/** The whole job on German-English, on one thread. The peer takes about half an hour. */
export default function engineBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  return engineRows(scratch, runMoses(scratch));
}
