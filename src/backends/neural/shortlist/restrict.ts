import { InputError } from '../../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../../core/options.js';
import type { NeuralModel } from '../model.js';
import type { Entry, Shortlist } from './shortlist.js';

/** A model may lack a few of its own tokeniser's rarest pieces; another tokeniser differs by far more. */
const MOST_FOREIGN_SHARE = 0.05;

/** Marks the ids that the model may write for a source with these ids. */
export type Restriction = (source: number[]) => Uint8Array;

type ModelPieces = Pick<NeuralModel, 'name' | 'source' | 'target' | 'end'>;

function checkPieces(list: Shortlist, model: ModelPieces, options: CommonOptions & { file?: string }): void {
  const { file, reporter = silentReporter } = options;
  const pieces = new Set(list.frequent.map(({ piece }) => piece));
  for (const [key, entries] of list.rows) {
    for (const piece of key.split(' ')) pieces.add(piece);
    for (const { piece } of entries) pieces.add(piece);
  }
  const foreign = [...pieces].filter(
    (piece) => !model.source.vocabulary.has(piece) && !model.target.vocabulary.has(piece),
  );
  if (foreign.length === 0) return;
  const examples = foreign.slice(0, 3).map((piece) => `"${piece.slice(0, 30)}"`);
  const fact = `the model lacks ${foreign.length} of the shortlist's ${pieces.size} pieces, such as ${examples.join(', ')}`;
  if (foreign.length > MOST_FOREIGN_SHARE * pieces.size) {
    const advice = `make one with "genrewise shortlist --tokenizer ${model.name}"`;
    throw new InputError(`made for another tokeniser: ${fact}; ${advice}`, { file });
  }
  reporter.warn(`${fact}; they are ignored`);
}

/** What a list allows a model to write: its frequent pieces, the source's own pieces, and their rows. */
export function restrictionOf(
  list: Shortlist,
  model: ModelPieces,
  options: CommonOptions & { file?: string },
): Restriction {
  checkPieces(list, model, options);
  const {
    target: { vocabulary },
    end,
  } = model;
  const idsOf = (entries: Entry[]): number[] => entries.flatMap(({ piece }) => vocabulary.get(piece) ?? []);
  const rows = new Map<string, number[]>();
  let longestKey = 1;
  for (const [key, entries] of list.rows) {
    const ids = key.split(' ').map((piece) => model.source.vocabulary.get(piece));
    longestKey = Math.max(longestKey, ids.length);
    rows.set(String(ids), idsOf(entries));
  }
  const always = new Uint8Array(vocabulary.size).fill(1, 0, list.first);
  for (const id of [end, ...idsOf(list.frequent)]) always[id] = 1;

  return (source) => {
    const isAllowed = always.slice();
    for (const [start, piece] of source.entries()) {
      isAllowed[piece] = 1;
      for (let stop = start + 1; stop <= Math.min(source.length, start + longestKey); stop++) {
        for (const id of rows.get(String(source.slice(start, stop))) ?? []) isAllowed[id] = 1;
      }
    }
    return isAllowed;
  };
}
