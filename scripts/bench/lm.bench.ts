import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { buildLanguageModel, tokenize } from 'genrewise';
import {
  type Benchmark,
  type BenchRow,
  measure,
  measureCall,
  measureCommand,
  sharedData,
  totalCost,
} from './harness.js';

const kenlm = process.env.KENLM_BIN;

function tokenizedCopy(scratch: string, name: string, language: string): string {
  const bytes = readFileSync(sharedData('de-en', name));
  const lines = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trimEnd().split('\n');
  const path = join(scratch, `${name}.tokens`);
  // lmplz stops at a word that reads as a marker.
  const text = lines.map((line) => `${tokenize(line, language).join(' ')}\n`).join('');
  writeFileSync(path, text.replaceAll('<', '&lt;'));
  return path;
}

/** lmplz alone, and with build_binary. They leave peer.arpa and peer.bin. */
function peerBuilds(scratch: string, text: string, order: number): BenchRow['peer'][] {
  if (!kenlm) return [];
  const arpa = join(scratch, 'peer.arpa');
  const lmplz = [join(kenlm, 'lmplz'), '-o', String(order), '-S', order > 4 ? '1G' : '100M', '-T', scratch];
  const estimating = measure(scratch, lmplz, { stdin: text, stdout: arpa });
  const packing = measure(scratch, [join(kenlm, 'build_binary'), arpa, join(scratch, 'peer.bin')]);
  return [
    { name: 'lmplz', ...estimating },
    { name: 'lmplz + build_binary', ...totalCost([estimating, packing]) },
  ];
}

function scoring(scratch: string, work: string, model: string, peerModel: string, text: string): BenchRow {
  const stdout = join(scratch, 'scores.txt');
  const ours = measureCommand(scratch, ['lm', 'score', join(scratch, model), text, '--tokenized', '--json'], {
    stdout,
  });
  const remark = `perplexity ${JSON.parse(readFileSync(stdout, 'utf8')).perplexity.toFixed(3)}`;
  if (!kenlm) return { work, ours, remark };
  const query = [join(kenlm, 'query'), '-v', 'sentence', '-v', 'summary', join(scratch, peerModel)];
  const peer = { name: 'query', ...measure(scratch, query, { stdin: text, stdout }) };
  const theirs = Number(/including OOVs:\s*(\S+)/.exec(readFileSync(stdout, 'utf8'))?.[1]);
  return { work, ours, peer, remark: `${remark}, peer ${theirs.toFixed(3)}` };
}

const benchmark: Benchmark = async function* (scratch) {
  const build = (text: string, order: number, out: string): BenchRow['ours'] =>
    measureCommand(scratch, [
      'lm',
      'build',
      text,
      '--order',
      String(order),
      '--tokenized',
      '--out',
      join(scratch, out),
    ]);

  const small = sharedData('oracle', 'corpus.en');
  yield {
    work: 'lm build, 4-gram, 3,000 lines, to ARPA',
    ours: build(small, 4, 'ours.arpa'),
    peer: peerBuilds(scratch, small, 4)[0],
  };

  const german = tokenizedCopy(scratch, 'mono.de.gz', 'de');
  const call = await measureCall(() =>
    buildLanguageModel(german, { tokenized: true, out: join(scratch, 'ours.arpa') }),
  );
  yield {
    work: 'buildLanguageModel, 5-gram, German monolingual text, to ARPA',
    ours: call,
    peer: peerBuilds(scratch, german, 5)[0],
  };

  const english = tokenizedCopy(scratch, 'train.en.gz', 'en');
  const [toArpa, toBinary] = peerBuilds(scratch, english, 5);
  yield {
    work: 'lm build, 5-gram, English training side, to ARPA',
    ours: build(english, 5, 'ours.arpa'),
    peer: toArpa,
  };
  yield { work: 'lm build, the same, to binary', ours: build(english, 5, 'ours.glm'), peer: toBinary };

  const text = tokenizedCopy(scratch, 'mono.en.gz', 'en');
  const short = tokenizedCopy(scratch, 'test.news.en', 'en');
  for (const [name, path] of [
    ['English monolingual text', text],
    ['a test set', short],
  ]) {
    yield scoring(scratch, `lm score, ${name}, from ARPA`, 'ours.arpa', 'peer.arpa', path);
    yield scoring(scratch, 'lm score, the same, from binary', 'ours.glm', 'peer.bin', path);
  }
};

export default benchmark;
