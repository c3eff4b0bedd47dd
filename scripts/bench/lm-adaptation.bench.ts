// Development perplexity of the adapted language models. It uses document boundaries, and never a genre label.

import { type Rows, rowAt, rowCount, rowsFrom } from '../../src/core/rows.js';
import { Vocabulary } from '../../src/core/vocabulary.js';
import { buildDocumentMixture, DocumentMixture } from '../../src/models/language/document-mixture.js';
import { estimateLanguageModel } from '../../src/models/language/estimate.js';
import type { LanguageModel } from '../../src/models/language/language-model.js';
import type { NgramData } from '../../src/models/language/ngram-data.js';
import { NgramModel } from '../../src/models/language/ngram-model.js';
import { Preparer, prepareSide } from '../../src/text/prepare.js';
import { readLines } from './engine-data.js';
import { type Benchmark, type BenchRow, measureCall, sharedData } from './harness.js';

const GENRES = ['news', 'chat', 'talks', 'software', 'social'];
const WINDOW_LINES = 25;

interface Document {
  source: Int32Array[];
  target: Int32Array[];
}

/** Given a document's source text, the model for each of its sentences. */
type Adapter = (source: Int32Array[]) => (sentence: Int32Array) => LanguageModel;

const linesOf = (name: string): string[] => readLines(sharedData('de-en', name));

async function documentNumbers(name: string): Promise<Int32Array> {
  const ids = linesOf(name).map((line) => line.split('\t').at(-1));
  let document = -1;
  return Int32Array.from(ids, (id, line) => (id === ids[line - 1] ? document : ++document));
}

async function readSide(
  language: string,
  side: 'source' | 'target',
): Promise<{ sentences: Rows; size: number; encode: (name: string) => Promise<Int32Array[]> }> {
  const prepared = await prepareSide(linesOf(`train.${language}.gz`), { language, side, threads: 1 });
  const vocabulary = new Vocabulary(prepared.vocabulary);
  const preparer = new Preparer(prepared.preparation);
  const encode = async (name: string): Promise<Int32Array[]> =>
    linesOf(name).map((line) => Int32Array.from(preparer.prepare(line).tokens, (word) => vocabulary.idOf(word)));
  return { sentences: prepared.sentences, size: vocabulary.size, encode };
}

/** Unknown words are left out. */
function perplexity(documents: Document[], adapter: Adapter): number {
  let total = 0;
  let tokens = 0;
  for (const { source, target } of documents) {
    const modelFor = adapter(source);
    target.forEach((words, line) => {
      const model = modelFor(source[line]);
      let state = model.beginState;
      for (const word of words) {
        const score = model.score(state, word);
        state = model.nextState;
        if (word < 0) continue;
        total += score;
        tokens++;
      }
      total += model.scoreEnd(state);
      tokens++;
    });
  }
  return Math.exp(-total / tokens);
}

const always =
  (model: LanguageModel): ReturnType<Adapter> =>
  () =>
    model;

function adaptersOf(mixture: DocumentMixture, background: NgramData): Record<string, Adapter> {
  return {
    background: () => always(new NgramModel(background)),
    'clusters only': (source) => always(mixture.forDocument([], mixture.clusterWeights(source))),
    'per document': (source) => always(mixture.forDocument(source)),
    'per sentence': (source) => {
      const weights = mixture.clusterWeights(source);
      return (sentence) => mixture.forSentence(sentence, weights);
    },
    'one-line documents': () => (sentence) => mixture.forDocument([sentence]),
  };
}

const benchmark: Benchmark = async function* () {
  const german = await readSide('de', 'source');
  const english = await readSide('en', 'target');
  const devSets: Document[][] = [];
  for (const genre of GENRES) {
    const source = await german.encode(`dev.${genre}.de`);
    const target = await english.encode(`dev.${genre}.en`);
    const documents: Document[] = [];
    (await documentNumbers(`dev.${genre}.docs`)).forEach((document, line) => {
      documents[document] ??= { source: [], target: [] };
      documents[document].source.push(source[line]);
      documents[document].target.push(target[line]);
    });
    devSets.push(documents);
  }

  async function* compare(
    corpus: string,
    documentOfSentence: Int32Array,
    background: NgramData,
  ): AsyncGenerator<BenchRow> {
    const text = { source: german.sentences, target: english.sentences, sourceVocabularySize: german.size };
    let mixture!: DocumentMixture;
    const building = await measureCall(async () => {
      const data = await buildDocumentMixture({ ...text, documentOfSentence, background }, { threads: 1 });
      mixture = new DocumentMixture(data, background);
    });
    yield { work: `${corpus}: building`, ours: building };
    for (const [name, adapter] of Object.entries(adaptersOf(mixture, background))) {
      let figures: string[] = [];
      const ours = await measureCall(() => {
        figures = devSets.map((documents, genre) => `${GENRES[genre]} ${perplexity(documents, adapter).toFixed(1)}`);
      });
      yield { work: `${corpus}: ${name}`, ours, remark: figures.join(', ') };
    }
  }

  const marked = await documentNumbers('train.docs.gz');
  const background = await estimateLanguageModel(english.sentences, english.size);
  yield* compare('Marked documents', marked, background);
  yield* compare(
    `Windows of ${WINDOW_LINES} lines`,
    marked.map((_, line) => Math.floor(line / WINDOW_LINES)),
    background,
  );
  const parallel = Array.from({ length: rowCount(english.sentences) }, (_, line) => rowAt(english.sentences, line));
  const allText = rowsFrom(parallel.concat(await english.encode('mono.en.gz')));
  yield* compare('With monolingual text', marked, await estimateLanguageModel(allText, english.size));
};

export default benchmark;
