import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cost, measure } from './harness.js';

export interface TermCorpus {
  termCount: number;
  topics: number;
  training: number[][];
  heldOut: number[][];
}

export interface Estimate {
  alpha: ArrayLike<number>;
  /** Terms × topics. */
  termProbabilities: ArrayLike<number>;
}

export type PeerRun = (iterations: number) => { cost: Cost; estimate: Estimate };

export const spell = (terms: number[]): string => terms.map((term) => `w${term}`).join(' ');

/** Document completion: proportions come from every other token, by EM, and must predict the rest. */
export function heldOutPerplexity({ topics, heldOut }: TermCorpus, { alpha, termProbabilities }: Estimate): number {
  let [logSum, predicted] = [0, 0];
  for (const terms of heldOut) {
    let weights = Float64Array.from(alpha);
    const massOf = (term: number): number => {
      let mass = 0;
      for (let topic = 0; topic < topics; topic++) mass += weights[topic] * termProbabilities[term * topics + topic];
      return mass;
    };
    for (let pass = 0; pass < 30; pass++) {
      const next = Float64Array.from(alpha);
      for (let at = 0; at < terms.length; at += 2) {
        const [row, scale] = [terms[at] * topics, 1 / massOf(terms[at])];
        for (let topic = 0; topic < topics; topic++)
          next[topic] += weights[topic] * termProbabilities[row + topic] * scale;
      }
      weights = next;
    }
    const total = weights.reduce((sum, weight) => sum + weight);
    for (let at = 1; at < terms.length; at += 2, predicted++) logSum += Math.log(massOf(terms[at]) / total);
  }
  return Math.exp(-logSum / predicted);
}

const TOMOTOPY = `
import sys, numpy, tomotopy
text, out, terms, topics, iterations, beta = sys.argv[1:]
model = tomotopy.LDAModel(k=int(topics), eta=float(beta), seed=1)
for line in open(text):
    if line.strip(): model.add_doc(line.split())
model.train(int(iterations), workers=1)
table = numpy.zeros((int(terms), model.k))
rows = [int(word[1:]) for word in model.used_vocabs]
for topic in range(model.k): table[rows, topic] = model.get_topic_word_dist(topic)
numpy.concatenate([model.alpha, table.ravel()]).astype('float64').tofile(out)
`;

/** tomotopy learns α but not β, so it is handed one. */
export function tomotopy(scratch: string, python: string, corpus: TermCorpus, beta: number): PeerRun {
  const [text, out] = [join(scratch, 'tomotopy.txt'), join(scratch, 'tomotopy.bin')];
  writeFileSync(text, corpus.training.map(spell).join('\n'));
  return (iterations) => {
    const numbers = [corpus.termCount, corpus.topics, iterations, beta].map(String);
    const cost = measure(scratch, [python, '-c', TOMOTOPY, text, out, ...numbers]);
    const values = new Float64Array(new Uint8Array(readFileSync(out)).buffer);
    return {
      cost,
      estimate: { alpha: values.subarray(0, corpus.topics), termProbabilities: values.subarray(corpus.topics) },
    };
  };
}

/** MALLET learns both priors, from the 20th sweep on. Its import step is not counted. */
export function mallet(scratch: string, folder: string, { termCount, topics, training }: TermCorpus): PeerRun {
  const program = join(folder, 'mallet');
  const [text, imported, counts, keys, log] = ['txt', 'mallet', 'counts', 'keys', 'log'].map((kind) =>
    join(scratch, `mallet.${kind}`),
  );
  writeFileSync(text, training.map((terms, id) => `${id} x ${spell(terms)}\n`).join(''));
  measure(scratch, [
    program,
    'import-file',
    '--input',
    text,
    '--output',
    imported,
    '--keep-sequence',
    '--token-regex',
    '\\S+',
  ]);
  const rowsOf = (path: string): string[][] =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(/\s+/));
  return (iterations) => {
    const settings = `--num-topics ${topics} --num-iterations ${iterations} --optimize-interval 10 --optimize-burn-in 20 --random-seed 1 --show-topics-interval 0`;
    const files = ['--input', imported, '--word-topic-counts-file', counts, '--output-topic-keys', keys];
    // The learnt β appears only on standard error.
    const command = ['sh', '-c', 'exec "$@" 2>&1', 'sh', program, 'train-topics', ...files, ...settings.split(' ')];
    const cost = measure(scratch, command, { stdout: log });
    const beta = Number([...readFileSync(log, 'utf8').matchAll(/beta: ([\d.]+)/g)].at(-1)?.[1]);
    const table = new Float64Array(termCount * topics).fill(beta);
    const totals = new Float64Array(topics).fill(beta * termCount);
    for (const [, word, ...entries] of rowsOf(counts)) {
      for (const [topic, count] of entries.map((entry) => entry.split(':').map(Number))) {
        table[Number(word.slice(1)) * topics + topic] += count;
        totals[topic] += count;
      }
    }
    const alpha = rowsOf(keys).map((row) => Number(row[1]));
    return { cost, estimate: { alpha, termProbabilities: table.map((count, at) => count / totals[at % topics]) } };
  };
}
