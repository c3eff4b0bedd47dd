import { InputError } from '../../../core/errors.js';
import { REORDERING_SCORES } from '../../../models/phrases/record.js';

export interface FeatureGroup {
  name: string;
  size: number;
  offset: number;
}

/** The sizes of a system's variable feature groups, by their names in `moses.ini`. */
export interface FeatureShape {
  tables: { name: string; size: number }[];
  languageModels: { name: string; size: number }[];
  /** The unknown-word feature's value for each copied word. */
  copyValue: number;
  /** Groups that n-best lists leave out. */
  unlisted?: string[];
}

export const WORD_PENALTY = 0;
export const PHRASE_PENALTY = 1;
export const COPY_PENALTY = 2;
export const DISTORTION = 3;
export const REORDERING = 4;
/** Moses counts -100 for each copied word, where our own systems count -1. */
export const MOSES_COPY_VALUE = -100;

/** The features that the search itself computes: what `--explain` calls each, and its initial weights. */
export const FIXED_GROUPS: readonly (FeatureGroup & { label: string; initial: number[] })[] = [
  { name: 'WordPenalty0', offset: WORD_PENALTY, label: 'length', initial: [-2.2] },
  { name: 'PhrasePenalty0', offset: PHRASE_PENALTY, label: 'phrase count', initial: [0] },
  { name: 'UnknownWordPenalty0', offset: COPY_PENALTY, label: 'unknown word', initial: [2.2] },
  { name: 'Distortion0', offset: DISTORTION, label: 'distortion', initial: [0.6] },
  { name: 'LexicalReordering0', offset: REORDERING, label: 'reordering', initial: [0.8, 0.25, 0.7, 0.85, 0.25, 1] },
].map((group) => ({ ...group, size: group.initial.length }));

/** In n-best lists, the weighted sum of the scores that a line's examples gave. Its own weight is always 1. */
export const MEMORY_GROUP = 'Memory0';

export type NamedWeights = Record<string, number[]>;

/** Where each feature sits in a vector of values or weights. */
export class FeatureLayout {
  readonly tables: FeatureGroup[];
  readonly languageModels: FeatureGroup[];
  readonly groups: FeatureGroup[];
  readonly copyValue: number;
  size: number = REORDERING + REORDERING_SCORES;

  /** `exampleScores` adds a table of that many scores and a language model, after all of the system's own features. */
  constructor(shape: FeatureShape, exampleScores?: number) {
    const place = ({ name, size }: { name: string; size: number }): FeatureGroup => {
      this.size += size;
      return { name, size, offset: this.size - size };
    };
    this.copyValue = shape.copyValue;
    this.tables = shape.tables.map(place);
    this.languageModels = shape.languageModels.map(place);
    this.groups = [...FIXED_GROUPS, ...this.tables, ...this.languageModels];
    if (exampleScores === undefined) return;
    this.tables.push(place({ name: MEMORY_GROUP, size: exampleScores }));
    this.languageModels.push(place({ name: MEMORY_GROUP, size: 1 }));
  }

  toVector(weights: NamedWeights): Float64Array {
    const vector = new Float64Array(this.size);
    for (const { name, size, offset } of this.groups) {
      const values = Object.hasOwn(weights, name) ? weights[name] : [];
      if (values.length !== size) throw new InputError(`${name} needs ${size} weights but has ${values.length}`);
      vector.set(values, offset);
    }
    return vector;
  }

  toNamed(vector: Float64Array): NamedWeights {
    return Object.fromEntries(
      this.groups.map(({ name, size, offset }) => [name, [...vector.subarray(offset, offset + size)]]),
    );
  }
}
