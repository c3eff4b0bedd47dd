import type { ModelFormat } from '../../core/model-file.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import type { VocabularyData } from '../../core/vocabulary.js';
import { buildPairTable, PairCountsBuilder, type PairPart, pairsOf } from './pair-table.js';
import { linkedTotals, parametersFrom, type SideCounts, sumSideCounts } from './parameters.js';
import { type Evidence, Passes } from './passes.js';
import type { Symmetrization } from './symmetrizations.js';
import { type Bitext, prefixLengthFor, type SideTyper, type TypedBitext, typeBitext } from './word-types.js';

export type { Bitext };

export const ALIGNER_FORMAT: ModelFormat = { kind: 'word aligner', version: 1 };

export interface AlignerModel {
  from?: string;
  to?: string;
  prefixLength: number;
  sourceTypes: VocabularyData;
  targetTypes: VocabularyData;
  pairs: PairPart;
  source: SideCounts;
  target: SideCounts;
}

export interface AlignerOptions extends CommonOptions {
  /** Defaults to `posterior`. */
  symmetrize?: Symmetrization;
}

export interface TrainAlignerOptions extends AlignerOptions {
  from?: string;
  to?: string;
  /** A model whose counts are added to those of the text, which helps most when the text is small. */
  prior?: AlignerModel;
}

const DIAGONAL_PASSES = 2;
const HMM_PASSES = 2;

/** The model's pairs whose types both occur in `text`. */
function pairsIn(text: TypedBitext, { starts, targets, counts }: PairPart): PairPart {
  const pairs = new PairCountsBuilder();
  for (let source = 0; source + 1 < starts.length; source++) {
    const end = text.source.frequencies[source] > 0 ? starts[source + 1] : 0;
    for (let at = starts[source]; at < end; at++) {
      if (text.target.frequencies[targets[at]] > 0) pairs.add(targets[at], counts[at]);
    }
    pairs.endSource();
  }
  return { ...pairs.finish(), firstSource: 0 };
}

function sideCountsOf(text: TypedBitext, evidence: Evidence, prior?: AlignerModel): [SideCounts, SideCounts] {
  const linked = linkedTotals(evidence.parts, text.source.frequencies.length, text.target.frequencies.length);
  const source = { frequencies: text.source.frequencies, linked: linked[0], jumps: evidence.sourceJumps };
  const target = { frequencies: text.target.frequencies, linked: linked[1], jumps: evidence.targetJumps };
  if (!prior) return [source, target];
  return [
    sumSideCounts([source, prior.source], linked[0].length),
    sumSideCounts([target, prior.target], linked[1].length),
  ];
}

/** Learns a model from `bitext` and aligns it. A pair with an empty or overlong side gets an empty row. */
export async function trainAligner(
  bitext: Bitext,
  options: TrainAlignerOptions = {},
  typeSides?: SideTyper,
): Promise<{ model: AlignerModel; links: Rows }> {
  const { prior, from = prior?.from, to = prior?.to, symmetrize = 'posterior' } = options;
  const prefixLength = prior?.prefixLength ?? prefixLengthFor(bitext);
  const text = await typeBitext(bitext, prior ?? { prefixLength }, typeSides);
  const priorPairs = prior && pairsIn(text, prior.pairs);

  return Passes.over(text, DIAGONAL_PASSES + HMM_PASSES + 2, options, async (passes) => {
    let evidence = await passes.cooccur();
    for (let pass = 0; pass < DIAGONAL_PASSES + HMM_PASSES; pass++) {
      const table = await passes.tabulate(evidence.parts, priorPairs);
      evidence = await passes.count(
        parametersFrom(table, ...sideCountsOf(text, evidence, prior)),
        pass >= DIAGONAL_PASSES,
      );
    }
    const [source, target] = sideCountsOf(text, evidence, prior);
    const table = await passes.tabulate(evidence.parts, prior?.pairs);
    const everyPair = { values: table.weights, scale: 1, least: Number.MIN_VALUE };
    const pairs = pairsOf(table, everyPair, 0, source.linked.length);
    const types = { sourceTypes: text.source.types, targetTypes: text.target.types };
    const model = { from, to, prefixLength, ...types, pairs, source, target };
    return { model, links: await passes.decode(parametersFrom(table, source, target), symmetrize) };
  });
}

/** Aligns new text, with any vocabularies, without learning from it. */
export async function applyAligner(
  model: AlignerModel,
  bitext: Bitext,
  options: AlignerOptions = {},
  typeSides?: SideTyper,
): Promise<Rows> {
  const text = await typeBitext(bitext, model, typeSides);
  const parameters = parametersFrom(
    buildPairTable(pairsIn(text, model.pairs), text.source.frequencies.length),
    sumSideCounts([model.source], text.source.frequencies.length),
    sumSideCounts([model.target], text.target.frequencies.length),
  );
  return Passes.over(text, 1, options, (passes) => passes.decode(parameters, options.symmetrize ?? 'posterior'));
}
