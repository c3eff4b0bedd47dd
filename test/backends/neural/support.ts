import type { Forward } from '../../../src/backends/neural/beam-search.js';
import type { NeuralModel } from '../../../src/backends/neural/model.js';

/** A forward pass whose logits are any function of the source's number and the pieces so far. */
export function forwardOf(logitsOf: (source: number, written: number[]) => number[]): Forward {
  let rows: { source: number; written: number[] }[] | undefined;
  return async (parents, tokens) => {
    const before = rows;
    rows = parents.map((parent, at) =>
      before
        ? { ...before[parent], written: [...before[parent].written, tokens[at]] }
        : { source: parent, written: [] },
    );
    return Float32Array.from(rows.flatMap(({ source, written }) => logitsOf(source, written)));
  };
}

const MARKERS = ['<pad>', '</s>', '<unk>'];

/** A word-for-word model. Each source word lists its translations, likeliest first. */
export function dictionaryModel(dictionary: Record<string, string[]>): NeuralModel {
  const pieces = [...new Set([...MARKERS, ...Object.entries(dictionary).flat(2)])];
  const vocabulary = new Map(pieces.map((piece, id) => [piece, id]));
  const piecesOf = (text: string) => text.split(' ').map((word) => vocabulary.get(word) ?? 2);
  const logitsOf = (source: number[], position: number) => {
    const word = pieces[source[position] ?? 1];
    const choices = dictionary[word] ?? [word];
    return pieces.map((piece) => (choices.includes(piece) ? 20 - 2 * choices.indexOf(piece) : 0));
  };
  return {
    name: 'dictionary',
    vocabulary,
    writable: Int32Array.from(pieces.keys()).slice(1),
    start: 0,
    end: 1,
    unknown: 2,
    maxLength: 40,
    encode: (text) => [...piecesOf(text), 1],
    piecesOf,
    decode: (ids) => ids.flatMap((id) => (id < MARKERS.length ? [] : pieces[id])).join(' '),
    forwardOver: async (sources) => forwardOf((source, written) => logitsOf(sources[source], written.length)),
    close: async () => {},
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
