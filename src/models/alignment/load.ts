import { InputError } from '../../core/errors.js';
import { loadModel } from '../../core/model-file.js';
import type { LanguagePair } from '../../formats/types.js';
import { primaryLanguage } from '../../text/language.js';
import { ALIGNER_FORMAT, type AlignerModel } from './aligner.js';
import type { PairPart } from './pair-table.js';

function transposed({ starts, targets, counts }: PairPart, targetTypes: number): PairPart {
  const turned = {
    firstSource: 0,
    starts: new Int32Array(targetTypes + 1),
    targets: new Int32Array(targets.length),
    counts: new Float32Array(targets.length),
  };
  for (const target of targets) turned.starts[target + 1]++;
  for (let type = 0; type < targetTypes; type++) turned.starts[type + 1] += turned.starts[type];
  const next = turned.starts.slice();
  for (let source = 0; source + 1 < starts.length; source++) {
    for (let at = starts[source]; at < starts[source + 1]; at++) {
      turned.targets[next[targets[at]]] = source;
      turned.counts[next[targets[at]]++] = counts[at];
    }
  }
  return turned;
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
