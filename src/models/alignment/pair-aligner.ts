import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import { Vocabulary, type VocabularyData, vocabularySize } from '../../core/vocabulary.js';
import type { AlignerModel } from './aligner.js';
import { GridScanner } from './grid.js';
import { SparseHmm } from './hmm.js';
import { Lattice } from './lattice.js';
import { buildPairTable } from './pair-table.js';
import { type Parameters, parametersFrom, sumSideCounts } from './parameters.js';
import { Symmetrizer } from './symmetrize.js';
import { MAX_ALIGNED_LENGTH, spellingOf, type TypedBitext, type TypedSide, typeOfWord } from './word-types.js';

/** Longer stretches without links are free translation, not a term. */
const LONGEST_GUESS = 3;
/** The probability of one word given the other, in either direction. */
const LEAST_EXPECTED = 0.05;

/** Room for one sentence. After the model's types come spare ones, for the unknown word at each position. */
function sideFor(types: VocabularyData): TypedSide {
  const size = vocabularySize(types) + MAX_ALIGNED_LENGTH;
  const sentences = { values: new Int32Array(MAX_ALIGNED_LENGTH), starts: new Int32Array(2) };
  return { sentences, types, frequencies: new Int32Array(0), spellings: new Int32Array(size) };
}

/** Links the words that are left over between the same neighbours. No model expects a new term, or a corrected one. */
function withLeftovers(links: number[], sourceLength: number, targetLength: number): number[] {
  const [sources, targets] = [new Set(links.map(linkSource)), new Set(links.map(linkTarget))];
  const run = (linked: Set<number>, from: number, step: number, length: number): number[] => {
    const places: number[] = [];
    for (let at = from + step; at >= 0 && at < length && !linked.has(at); at += step) places.push(at);
    return places;
  };
  const anchors = [
    [-1, -1],
    ...links.map((link) => [linkSource(link), linkTarget(link)]),
    [sourceLength, targetLength],
  ];
  const all = [...links];
  for (const step of [1, -1]) {
    for (const [source, target] of anchors) {
      const [free, partners] = [run(sources, source, step, sourceLength), run(targets, target, step, targetLength)];
      if (Math.max(free.length, partners.length) > LONGEST_GUESS) continue;
      for (const from of free) {
        for (const to of partners) {
          all.push(packLink(from, to));
          sources.add(from);
          targets.add(to);
        }
      }
    }
  }
  return all.sort((one, other) => one - other);
}

/** Aligns one pair at a time with a saved model, in time that does not depend on the model's size. */
export class PairAligner {
  private readonly text: TypedBitext;
  private readonly parameters: Parameters;
  private readonly scanner: GridScanner;
  private readonly lattice: Lattice;
  private readonly directions: SparseHmm[];
  private readonly symmetrizer = new Symmetrizer();

  constructor(private readonly model: AlignerModel) {
    this.text = { source: sideFor(model.sourceTypes), target: sideFor(model.targetTypes) };
    const [sourceTypes, targetTypes] = [this.text.source.spellings.length, this.text.target.spellings.length];
    this.parameters = parametersFrom(
      buildPairTable(model.pairs, sourceTypes),
      sumSideCounts([model.source], sourceTypes),
      sumSideCounts([model.target], targetTypes),
    );
    this.scanner = new GridScanner(this.text, this.parameters);
    this.lattice = new Lattice(this.text);
    const { source, target } = this.lattice;
    this.directions = [
      new SparseHmm(this.lattice, target, source, this.parameters.source.jumps),
      new SparseHmm(this.lattice, source, target, this.parameters.target.jumps),
    ];
  }

  /** Sorted `packLink` values, and how many target words the model does not expect from any source word. */
  align(source: string[], target: string[]): { links: number[]; surprises: number } {
    if ([source, target].some(({ length }) => length === 0 || length > MAX_ALIGNED_LENGTH))
      return { links: [], surprises: target.length };
    const spellings = new Vocabulary();
    this.load(this.text.source, source, spellings);
    this.load(this.text.target, target, spellings);
    this.lattice.load(0, this.parameters, this.scanner.scan(0, 1), 0);
    for (const direction of this.directions) direction.infer();
    const links = withLeftovers(this.symmetrizer.decode(this.lattice, 'posterior'), source.length, target.length);
    return { links, surprises: target.length - this.expectedTargets().size };
  }

  private expectedTargets(): Set<number> {
    const { size, weights, source, target } = this.lattice;
    const expected = new Set<number>();
    for (let cell = 0; cell < size; cell++) {
      const scale = Math.max(source.scales[source.positions[cell]], target.scales[target.positions[cell]]);
      if (weights[cell] * scale >= LEAST_EXPECTED) expected.add(target.positions[cell]);
    }
    return expected;
  }

  private load(side: TypedSide, tokens: string[], spellings: Vocabulary): void {
    const types = new Vocabulary(side.types);
    side.sentences.starts[1] = tokens.length;
    tokens.forEach((token, at) => {
      const form = typeOfWord(token, this.model.prefixLength);
      const known = types.idOf(form);
      const type = known >= 0 ? known : types.size + at;
      side.sentences.values[at] = type;
      side.spellings[type] = spellings.add(spellingOf(form));
    });
  }
}
