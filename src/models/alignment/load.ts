import { transpose } from '../../core/counting.js';
import { InputError } from '../../core/errors.js';
import { loadModel } from '../../core/model-file.js';
import type { LanguagePair } from '../../formats/types.js';
import { primaryLanguage } from '../../text/language.js';
import { ALIGNER_FORMAT, type AlignerModel } from './aligner.js';
import type { PairPart } from './pair-table.js';

function transposed({ starts, targets, counts }: PairPart, targetTypes: number): PairPart {
  const turned = transpose({ starts, values: targets, weights: counts }, targetTypes);
  return { firstSource: 0, starts: turned.starts, targets: turned.values, counts: turned.weights };
}

const mayBeSame = (first?: string, second?: string): boolean =>
  first === undefined || second === undefined || primaryLanguage(first) === primaryLanguage(second);

/** The model for the given direction. A model is symmetric, so one of the opposite direction is turned round. */
export function orientAligner(model: AlignerModel, { from, to }: LanguagePair, file: string): AlignerModel {
  if (mayBeSame(model.from, from) && mayBeSame(model.to, to)) return model;
  if (!mayBeSame(model.from, to) || !mayBeSame(model.to, from)) {
    const [has, wanted] = [`${model.from ?? '?'} and ${model.to ?? '?'}`, `${from ?? '?'} and ${to ?? '?'}`];
    throw new InputError(`the aligner is for ${has}, not ${wanted}`, { file });
  }
  return {
    from: model.to,
    to: model.from,
    prefixLength: model.prefixLength,
    sourceTypes: model.targetTypes,
    targetTypes: model.sourceTypes,
    pairs: transposed(model.pairs, model.target.linked.length),
    source: model.target,
    target: model.source,
  };
}

export const loadAligner = (path: string, languages: LanguagePair): AlignerModel =>
  orientAligner(loadModel<AlignerModel>(path, ALIGNER_FORMAT), languages, path);
