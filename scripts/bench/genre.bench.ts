import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { tagDocuments } from 'genrewise';
import {
  type Benchmark,
  type BenchRow,
  type Cost,
  measure,
  measureCall,
  measureCommand,
  sharedData,
} from './harness.js';

const python = process.env.PEER_PYTHON;
const SETS = ['gum', 'ewt', 'brown', 'frecore'];

// The peer: a linear SVM on tf-idf of word and character n-grams. Arguments: learn|tag, documents, model.
const PEER = `
import gzip, json, pickle, sys
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
action, path, model = sys.argv[1:]
documents = [json.loads(line) for line in (gzip.open if path.endswith('.gz') else open)(path, 'rb')]
texts = [document['text'] for document in documents]
if action == 'learn':
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    characters = TfidfVectorizer(analyzer='char_wb', ngram_range=(2, 4), min_df=2, sublinear_tf=True, lowercase=False)
    tagger = make_pipeline(make_union(words, characters), LinearSVC(class_weight='balanced'))
    pickle.dump(tagger.fit(texts, [document['genre'] for document in documents]), open(model, 'wb'))
else:
    for document, genre in zip(documents, pickle.load(open(model, 'rb')).predict(texts)):
        print(json.dumps({'id': document['id'], 'genre': genre}))
`;

const textOf = (path: string): string =>
  (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();
const recordsOf = (path: string): { genre: string; text: string }[] =>
  textOf(path)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const genreFile = (set: string, part: string): string => sharedData('genre', `${set}.${part}.jsonl.gz`);
const speed = (words: number, { cpuSeconds }: Cost): string => `${(words / cpuSeconds / 1e6).toFixed(2)}M words/s`;

function runPeer(scratch: string, action: string, documents: string, set: string): BenchRow['peer'] {
  if (!python) return undefined;
  const command = [python, '-c', PEER, action, documents, join(scratch, `${set}.pickle`)];
  return { name: 'scikit-learn SVM', ...measure(scratch, command, { stdout: join(scratch, 'peer.jsonl') }) };
}

function accuracy(tags: string, documents: string): string {
  const [tagged, given] = [recordsOf(tags), recordsOf(documents)];
  return (given.filter(({ genre }, at) => genre === tagged[at].genre).length / given.length).toFixed(3);
}

function learning(scratch: string, set: string): BenchRow {
  const [train, test, model] = [genreFile(set, 'train'), genreFile(set, 'test'), join(scratch, `${set}.model`)];
  const ours = measureCommand(scratch, ['learn-genres', train, '--out', model, '--threads', '1']);
  measureCommand(scratch, ['tag', test, '--model', model, '--out', join(scratch, 'ours.jsonl')]);
  const peer = runPeer(scratch, 'learn', train, set);
  runPeer(scratch, 'tag', test, set);
  const peers = peer ? `, peer ${accuracy(join(scratch, 'peer.jsonl'), test)}` : '';
  const remark = `test accuracy ${accuracy(join(scratch, 'ours.jsonl'), test)}${peers}; only ours cross-validates`;
  return { work: `learn-genres, ${set}`, ours, peer, remark };
}

/** Mixed English, in documents of 20 lines. Returns its number of words. */
function writeCorpus(path: string): number {
  const lines = ['train', 'mono'].flatMap((name) => textOf(sharedData('de-en', `${name}.en.gz`)).split('\n'));
  const records: string[] = [];
  for (let at = 0; at < lines.length; at += 20) {
    records.push(`${JSON.stringify({ id: `d${at}`, text: lines.slice(at, at + 20).join('\n') })}\n`);
  }
  writeFileSync(path, records.join(''));
  return lines.reduce((words, line) => words + line.split(' ').length, 0);
}

const benchmark: Benchmark = async function* (scratch) {
  for (const set of SETS) yield learning(scratch, set);

  const own = ['--model', join(scratch, 'gum.model')];
  const tag = (input: string, ...flags: string[]): Cost =>
    measureCommand(scratch, ['tag', input, '--threads', '1', ...flags]);
  const small = genreFile('gum', 'test');
  yield { work: 'tag 49 documents', ours: tag(small, ...own), peer: runPeer(scratch, 'tag', small, 'gum') };

  const corpus = join(scratch, 'corpus.jsonl');
  const words = writeCorpus(corpus);
  const peer = runPeer(scratch, 'tag', corpus, 'gum');
  const size = `${(words / 1e6).toFixed(1)}M words`;
  for (const [name, flags] of [
    ['own model', own],
    ['bundled model', []],
  ] as const) {
    const ours = tag(corpus, ...flags);
    yield { work: `tag ${size}, ${name}`, ours, peer, remark: speed(words, ours) };
  }
  const called = await measureCall(() => tagDocuments([corpus], { threads: 1 }));
  yield { work: `tagDocuments, ${size}`, ours: called, peer, remark: speed(words, called) };

  const [large, bytes] = [join(scratch, 'large.jsonl'), readFileSync(corpus)];
  const copies = Math.ceil(1e9 / bytes.length);
  for (let copy = 0; copy < copies; copy++) appendFileSync(large, bytes);
  const ours = measureCommand(scratch, ['tag', large, '--threads', '2']);
  yield { work: 'tag 1 GB, two threads', ours, remark: speed(words * copies, ours) };
};

export default benchmark;
