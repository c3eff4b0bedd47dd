// Peers: PEER_PYTHON (with tomotopy) and MALLET_BIN (the folder that holds `mallet`).
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { learnTopicModel } from 'genrewise';
import { loadModel } from '../../src/core/model-file.js';
import { collect } from '../../src/core/read.js';
import { rowAt, rowsFrom } from '../../src/core/rows.js';
import { Vocabulary, vocabularySize } from '../../src/core/vocabulary.js';
import { readDocuments } from '../../src/formats/documents.js';
import { chooseTerms, drawDocuments, termRows } from '../../src/genre/topics/terms.js';
import { TOPIC_FORMAT, type TopicFile } from '../../src/genre/topics/topic-file.js';
import { tokenize } from '../../src/text/tokenize.js';
import { type BenchRow, type Cost, measureCall, measureCommand, sharedData } from './harness.js';
import {
  type Estimate,
  heldOutPerplexity,
  mallet,
  type PeerRun,
  spell,
  type TermCorpus,
  tomotopy,
} from './topic-peers.js';

/** The sampler's schedule was chosen on the first alone. */
const CASES = [
  { name: 'de-en/train.de.gz', docs: 'de-en/train.docs.gz', language: 'de', topics: 50 },
  { name: 'genre/brown.train.jsonl.gz', language: 'en', topics: 30 },
  { name: 'ar-en/train.ar.gz', docs: 'ar-en/train.docs.gz', language: 'ar', topics: 20 },
];
/** A peer that has used this many times our CPU time is not run further. */
const PATIENCE = 4;

async function termCorpus({ name, docs, language, topics }: (typeof CASES)[number]): Promise<TermCorpus> {
  const texts = await collect(readDocuments([sharedData(name)], { docs: docs && sharedData(docs) }));
  const vocabulary = new Vocabulary();
  const documents = rowsFrom(texts.map(({ text }) => tokenize(text, language).map((word) => vocabulary.add(word))));
  const order = drawDocuments(documents, 1, Number.POSITIVE_INFINITY, texts.length);
  const [heldOut, training] = [order.subarray(0, texts.length / 10), order.subarray(texts.length / 10)];
  const { terms, termOfWord } = chooseTerms(documents, training, vocabulary.toData(), { language });
  const listed = (chosen: Int32Array): number[][] => {
    const rows = termRows(documents, chosen, termOfWord);
    return Array.from(chosen, (_, row) => [...rowAt(rows, row)]);
  };
  return { termCount: vocabularySize(terms), topics, training: listed(training), heldOut: listed(heldOut) };
}

function readEstimate(path: string, { termCount, topics }: TermCorpus): Estimate & { beta: number } {
  const { model } = loadModel<TopicFile>(path, TOPIC_FORMAT);
  const words = new Vocabulary(model.terms).words();
  if (words.length !== termCount) throw new Error(`the model kept ${words.length} of ${termCount} terms`);
  const termProbabilities = new Float32Array(termCount * topics);
  for (const [row, word] of words.entries()) {
    termProbabilities.set(
      model.termProbabilities.subarray(row * topics, (row + 1) * topics),
      Number(word.slice(1)) * topics,
    );
  }
  return { ...model, termProbabilities };
}

/** The peer's longest run that is still worse than ours, so its true cost is higher. Failing that, its shortest. */
function race(run: PeerRun, corpus: TermCorpus, goal: number, ours: Cost): { cost: Cost; remark: string } {
  let result: { cost: Cost; remark: string } | undefined;
  for (let iterations = 50; ; iterations *= 2) {
    const { cost, estimate } = run(iterations);
    const perplexity = heldOutPerplexity(corpus, estimate);
    const remark = `${perplexity.toFixed(0)} after ${iterations} sweeps`;
    if (perplexity <= goal) {
      return result
        ? { ...result, remark: `${result.remark} (${remark}, ${cost.cpuSeconds.toFixed(1)} s)` }
        : { cost, remark };
    }
    result = { cost, remark };
    if (cost.cpuSeconds > PATIENCE * ours.cpuSeconds) return result;
  }
}

export default async function* topicBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  const { PEER_PYTHON, MALLET_BIN } = process.env;
  const [input, out] = [join(scratch, 'terms.jsonl'), join(scratch, 'topics.model')];
  for (const source of CASES) {
    const corpus = await termCorpus(source);
    const { topics, training } = corpus;
    writeFileSync(
      input,
      training.map((terms, id) => `${JSON.stringify({ id: `d${id}`, text: spell(terms) })}\n`).join(''),
    );
    const work = `${topics} topics, ${source.name} (${training.flat().length} terms)`;
    const learn = [
      'topics',
      'learn',
      input,
      '--lang',
      'en',
      '--topics',
      `${topics}`,
      '--keep-stop-words',
      '--out',
      out,
    ];
    const ours = measureCommand(scratch, [...learn, '--threads', '1']);
    const estimate = readEstimate(out, corpus);
    const goal = heldOutPerplexity(corpus, estimate);
    const remark = `held-out perplexity ${goal.toFixed(0)}`;

    const peers = new Map<string, PeerRun>();
    if (PEER_PYTHON) peers.set('tomotopy', tomotopy(scratch, PEER_PYTHON, corpus, estimate.beta));
    if (MALLET_BIN) peers.set('MALLET', mallet(scratch, MALLET_BIN, corpus));
    if (peers.size === 0) yield { work: `learn ${work}`, ours, remark };
    for (const [name, run] of peers) {
      const peer = race(run, corpus, goal, ours);
      yield { work: `learn ${work}`, ours, peer: { name, ...peer.cost }, remark: `${remark}; peer ${peer.remark}` };
    }
    if (source !== CASES[0]) continue;
    const options = { lang: 'en', topics, out, keepStopWords: true, threads: 2 };
    yield {
      work: `learn ${work}, library, 2 threads`,
      ours: await measureCall(() => learnTopicModel([input], options)),
    };
    yield {
      work: `infer ${work}`,
      ours: measureCommand(scratch, ['topics', 'infer', input, '--model', out, '--threads', '1']),
    };
  }
}
