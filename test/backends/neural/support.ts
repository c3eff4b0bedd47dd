import { readFileSync } from 'node:fs';
import type { NeuralModel } from '../../../src/backends/neural/model.js';
import { denseDistribution } from '../../../src/backends/neural/network/distribution.js';
import type { Forward, Source } from '../../../src/backends/neural/network/network.js';
import { demoData } from '../../support/demo-project.js';

/** A forward pass whose logits are any function of the source's number and the pieces so far. */
export function forwardOf(
  sources: Omit<Source, 'ids'>[],
  pieces: Int32Array,
  logitsOf: (source: number, written: number[]) => number[],
): Forward {
  let rows: { source: number; written: number[] }[] | undefined;
  return async (parents, tokens) => {
    const before = rows;
    rows = parents.map((parent, at) =>
      before
        ? { ...before[parent], written: [...before[parent].written, tokens[at]] }
        : { source: parent, written: [] },
    );
    return rows.map(({ source, written }) =>
      denseDistribution(
        Float32Array.from(logitsOf(source, written)),
        pieces,
        sources[source].choices,
        sources[source].isAllowed,
      ),
    );
  };
}

const WORD = /[\p{L}\d]+|\S/gu;
const MARKERS = ['<pad>', '</s>', '<unk>'];

/** A word-for-word model. Each source word lists its translations, likeliest first. It copies the `other` words. */
export function dictionaryModel(
  dictionary: Record<string, string[]>,
  other: string[] = [],
  sureness = 20,
): NeuralModel {
  const pieces = [...new Set([...MARKERS, ...Object.entries(dictionary).flat(2), ...other, 'X1', 'X2', 'X3'])];
  const vocabulary = new Map(pieces.map((piece, id) => [piece, id]));
  const tokenizer = {
    vocabulary,
    markers: new Set(MARKERS.keys()),
    idsOf: (text: string) => (text.match(WORD) ?? []).map((word) => vocabulary.get(word) ?? 2),
    textOf: (ids: number[]) =>
      ids
        .map((id) => pieces[id])
        .join(' ')
        .replace(/ ([.,])/g, '$1'),
  };
  const logitsOf = (source: number[], position: number) => {
    const word = pieces[source[position] ?? 1];
    const choices = dictionary[word] ?? [word];
    return pieces.map((piece) => (choices.includes(piece) ? sureness - 2 * choices.indexOf(piece) : 0));
  };
  const writable = Int32Array.from(pieces.keys()).filter((id) => id === 1 || id >= MARKERS.length);
  return {
    name: 'dictionary',
    pinned: 'dictionary',
    source: tokenizer,
    target: tokenizer,
    start: 0,
    end: 1,
    maxLength: 40,
    frame: [[], [1]],
    network: {
      mostSources: 50,
      forwardOver: async (sources) =>
        forwardOf(sources, writable, (at, written) => logitsOf(sources[at].ids, written.length)),
      close: async () => {},
    },
  };
}

/** In the place of `model.js`. The model `demo` has the demo's words, copies most, and takes a Gericht for a dish. */
export function mockedModels() {
  const dictionary = { Das: ['The', 'That'], Gericht: ['court', 'dish'], entscheidet: ['decides', 'rules'] };
  const text = ['train.de', 'train.en'].map((name) => readFileSync(demoData(name), 'utf8')).join(' ');
  const demo = dictionaryModel({ ...dictionary, Gericht: ['dish', 'court'] }, text.match(WORD) ?? [], 12);
  const named = (name: string) => (name === 'demo' ? { ...demo, pinned: name } : dictionaryModel(dictionary));
  return {
    loadNeuralModel: async ({ model }: { model: string }) => named(model),
    tokenizersOf: async (name: string) => named(name),
  };
}

/** The content of a `tokenizer.json` with a unigram model over these pieces. */
export function unigramTokenizer(pieces: [string, number][]) {
  return {
    added_tokens: MARKERS.map((content, id) => ({ id, content, special: true, normalized: false })),
    normalizer: { type: 'Precompiled' },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    post_processor: null,
    decoder: null,
    model: { type: 'Unigram', unk_id: 2, vocab: [...MARKERS.map((marker) => [marker, 0]), ...pieces] },
  };
}

export function warningsIn() {
  const warnings: string[] = [];
  const ignore = () => {};
  const warn = (message: string) => void warnings.push(message);
  return { warnings, reporter: { stage: () => ({ advance: ignore, done: ignore }), note: ignore, warn } };
}
