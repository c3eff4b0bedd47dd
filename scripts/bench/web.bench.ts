import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Benchmark, type BenchRow, type Cost, costAfter, measure, measureCommand, sharedData } from './harness.js';

const { PEER_PYTHON: python, PEER_XLMR: xlmr } = process.env;
const LANGUAGES = ['en', 'sv', 'fi', 'fr'];
const COPIES = 4;
const LONG_PAGES = 40;

// Arguments: a model to write, then its examples; or a model to read, then the texts.
const FASTTEXT = `
import fasttext, sys, time
action, model, path = sys.argv[1:]
if action == 'learn':
    fasttext.train_supervised(path, wordNgrams=2, epoch=1, thread=1, verbose=0).save_model(model)
else:
    tagger, texts = fasttext.load_model(model), open(path).read().splitlines()
    start = time.process_time()
    tagger.predict(texts)
    print(time.process_time() - start)
`;
// Arguments: the model as an ONNX file, and a number of texts.
const XLMR = `
import numpy, onnxruntime, sys, time
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options)
start = time.process_time()
for text in range(int(sys.argv[2])):
    session.run(None, {'input_ids': numpy.arange(5, 5 + 512)[None]})
print(time.process_time() - start)
`;

type Page = { genre?: string; text: string };

const pagesIn = (path: string): Page[] =>
  String(gunzipSync(readFileSync(path)))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const testFile = (language: string): string =>
  language === 'fr' ? sharedData('genre', 'frecore.test.jsonl.gz') : sharedData('web', `${language}.test.jsonl.gz`);

function written(path: string, lines: string[]): string {
  writeFileSync(path, lines.map((line) => `${line}\n`).join(''));
  return path;
}

/** A peer prints the CPU seconds of its work alone, without loading. */
function runPeer(scratch: string, name: string, args: string[]): BenchRow['peer'] {
  const stdout = join(scratch, 'peer.txt');
  const cost = measure(scratch, [python as string, '-c', ...args], { stdout });
  return { name, ...cost, cpuSeconds: Number(readFileSync(stdout, 'utf8')) };
}

function tagAfterLoading(scratch: string, model: string, first: Page[], pages: Page[]): Cost {
  const [loading, all] = [first, [...first, ...pages]].map((records) => {
    const input = written(
      join(scratch, 'pages.jsonl'),
      records.map((record) => JSON.stringify(record)),
    );
    return measureCommand(scratch, ['tag', input, '--model', model, '--threads', '1']);
  });
  return costAfter(all, loading);
}

function besideFastText(scratch: string, pages: Page[]): BenchRow {
  const many = Array.from({ length: COPIES }, () => pages).flat();
  const words = many.reduce((sum, { text }) => sum + text.split(' ').length, 0);
  const ours = tagAfterLoading(scratch, 'web', pages.slice(0, 1), many);
  const row = { work: `web, ${(words / 1e6).toFixed(1)}M words after loading`, ours };
  if (!python) return row;
  const model = join(scratch, 'fasttext.bin');
  const examples = pages.filter(({ genre }) => genre).map(({ genre, text }) => `__label__${genre} ${text}`);
  runPeer(scratch, '', [FASTTEXT, 'learn', model, written(join(scratch, 'examples.txt'), examples)]);
  const texts = written(
    join(scratch, 'texts.txt'),
    many.map(({ text }) => text),
  );
  return { ...row, peer: runPeer(scratch, 'fastText predict', [FASTTEXT, 'tag', model, texts]) };
}

/** On German, so that the linear tagger settles no page. */
function besideXlmr(scratch: string): BenchRow {
  const lines = String(gunzipSync(readFileSync(sharedData('de-en', 'mono.de.gz')))).split('\n');
  const pages = Array.from({ length: 1 + LONG_PAGES }, (_, at) => ({
    text: lines.slice(40 * at, 40 * (at + 1)).join(' '),
  }));
  const ours = tagAfterLoading(scratch, 'web-multilingual', pages.slice(0, 1), pages.slice(1));
  const peer =
    python && xlmr ? runPeer(scratch, 'XLM-RoBERTa-base', [XLMR, xlmr, String(pages.length - 1)]) : undefined;
  return { work: `web-multilingual, ${pages.length - 1} long pages after loading`, ours, peer };
}

function scoring(scratch: string, model: string, language: string): BenchRow {
  const stdout = join(scratch, 'score.json');
  const ours = measureCommand(scratch, ['tag', testFile(language), '--gold', '--model', model, '--threads', '1'], {
    stdout,
  });
  const { accuracy, macroF1, calibrationError } = JSON.parse(readFileSync(stdout, 'utf8'));
  const figures = Object.entries({ accuracy, macroF1, calibrationError }).map(
    ([name, value]) => `${name} ${value.toFixed(3)}`,
  );
  return { work: `${model} --gold, ${language}`, ours, remark: figures.join(', ') };
}

const benchmark: Benchmark = function* (scratch) {
  yield besideFastText(
    scratch,
    LANGUAGES.flatMap((language) => pagesIn(sharedData('web', `${language}.train.jsonl.gz`))),
  );
  yield besideXlmr(scratch);
  for (const model of ['web', 'web-multilingual'])
    for (const language of LANGUAGES) yield scoring(scratch, model, language);
};

export default benchmark;
