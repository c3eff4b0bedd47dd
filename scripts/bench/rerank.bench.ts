import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chooseCandidate } from 'genrewise';
import { type Benchmark, type BenchRow, measure, measureCall, measureCommand, root, sharedData } from './harness.js';

const python = process.env.PEER_PYTHON;
const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trimEnd().split('\n');

// Three real 100-best lists. Neither side keeps anything from one sentence to the next, so repeating them is fair.
const lines = ['moses.nbest', 'moses-old.nbest'].flatMap((name) => linesOf(sharedData('formats', name)));

function writeLists(scratch: string, sentences: number): string {
  const path = join(scratch, `${sentences}.nbest`);
  const numbered = (at: number): string => lines[at % lines.length].replace(/^\d+/, String(Math.floor(at / 100)));
  writeFileSync(path, Array.from({ length: 100 * sentences }, (_, at) => `${numbered(at)}\n`).join(''));
  return path;
}

function run(scratch: string, metric: string, sentences: number, withPeer: boolean): BenchRow {
  const path = writeLists(scratch, sentences);
  const stdout = join(scratch, 'choices.txt');
  const work = `rerank by ${metric}, ${sentences} 100-best lists`;
  const ours = measureCommand(scratch, ['rerank', path, '--metric', metric, '--json', '--threads', '1'], { stdout });
  if (!python || !withPeer) return { work, ours };
  const chosen = linesOf(stdout).map((line) => JSON.parse(line).index);
  const peer = measure(scratch, [python, join(root, 'scripts', 'bench', 'rerank-peer.py'), metric, path], { stdout });
  const same = linesOf(stdout).filter((index, sentence) => Number(index) === chosen[sentence]).length;
  return { work, ours, peer: { ...peer, name: 'sacreBLEU' }, remark: `${same} of ${sentences} choices the same` };
}

const benchmark: Benchmark = async function* (scratch) {
  yield run(scratch, 'bleu', 30, true);
  yield run(scratch, 'chrf', 15, true);
  yield run(scratch, 'bleu', 600, false);
  yield run(scratch, 'bleu', 3000, false);
  const texts = lines.slice(0, 100).map((line) => line.split('|||')[1]);
  yield {
    work: 'chooseCandidate(), 300 100-best lists',
    ours: await measureCall(() => Array.from({ length: 300 }, () => chooseCandidate(texts))),
  };
};

export default benchmark;
