import {
  FeatureLayout,
  FIXED_GROUPS,
  MOSES_COPY_VALUE,
  type NamedWeights,
} from '../backends/phrase/features/layout.js';
import type { SearchSettings } from '../backends/phrase/search/search.js';
import { MAX_DISTORTION } from '../backends/phrase/search/spans.js';
import type { LanguageModelData, PhraseSystem } from '../backends/phrase/system.js';
import { InputError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { Vocabulary } from '../core/vocabulary.js';
import { readArpa } from '../models/language/arpa.js';
import { REORDERING_SCORES } from '../models/phrases/record.js';
import type { TextTableData } from '../models/phrases/text-table.js';
import { prepareSide } from '../text/prepare.js';
import { type MosesConfig, type MosesFeature, modelPath, numberAt, readMosesConfig } from './config.js';
import { checkMapping, checkSections } from './sections.js';
import { readTextTable } from './tables/read-text-table.js';

const TABLE_TYPES = ['PhraseDictionaryMemory'];
const LANGUAGE_MODEL_TYPES = ['KENLM', 'SRILM', 'IRSTLM'];
const FIXED_TYPES = FIXED_GROUPS.map(({ name }) => name.slice(0, -1));
const REORDERING_TYPE = /^(?:wbe-|phrase-)?msd-bidirectional-fe(?:-allff)?$/;

const DEFAULT_STACK = 200;
const CUBE_PRUNING = 1;
const DEFAULT_POP_LIMIT = 1000;
const LARGEST_SIZE = 100_000;
const DEFAULT_TABLE_LIMIT = 20;
const POPS_PER_STACK_PLACE = 25;
const DEFAULT_BEAM_THRESHOLD = 1e-5;
const DEFAULT_LONGEST_PHRASE = 20;

function checkFeatures({ features }: MosesConfig): void {
  const known = [...TABLE_TYPES, ...LANGUAGE_MODEL_TYPES, ...FIXED_TYPES];
  for (const [at, { type, settings, place }] of features.entries()) {
    if (!known.includes(type)) throw new InputError(`${type} is not supported; these are: ${known.join(', ')}`, place);
    if (FIXED_TYPES.includes(type) && features.findIndex((other) => other.type === type) < at) {
      throw new InputError(`only one ${type} is supported`, place);
    }
    if (['factor', 'input-factor', 'output-factor'].some((key) => (settings.get(key) ?? '0') !== '0')) {
      throw new InputError('factored models are not supported', place);
    }
    if (type === 'LexicalReordering' && !REORDERING_TYPE.test(settings.get('type') ?? '')) {
      throw new InputError('the only reordering model supported is wbe-msd-bidirectional-fe', place);
    }
  }
}

function searchOf({ sections }: MosesConfig, file: string): SearchSettings {
  const setting = (name: string): number | undefined => {
    const line = sections.get(name)?.[0];
    return line && numberAt(line.text, line.place);
  };
  const distortionLimit = Math.trunc(setting('distortion-limit') ?? -1);
  if (distortionLimit < 0 || distortionLimit > MAX_DISTORTION) {
    throw new InputError(
      `give a [distortion-limit] from 0 to ${MAX_DISTORTION}`,
      sections.get('distortion-limit')?.[0]?.place ?? { file },
    );
  }
  // A size of 0 is no limit.
  const size = (name: string, usual: number): number =>
    Math.min(Math.max(Math.trunc(setting(name) ?? usual) || LARGEST_SIZE, 1), LARGEST_SIZE);
  const stackSize = size('stack', DEFAULT_STACK);
  const popLimit =
    setting('search-algorithm') === CUBE_PRUNING
      ? size('cube-pruning-pop-limit', DEFAULT_POP_LIMIT)
      : stackSize * POPS_PER_STACK_PLACE;
  const beam = -Math.log(Math.max(setting('beam-threshold') ?? DEFAULT_BEAM_THRESHOLD, Number.MIN_VALUE));
  const longestPhrase = size('max-phrase-length', DEFAULT_LONGEST_PHRASE);
  return { distortionLimit, longestPhrase, stackSize, popLimit, beam, optionMargin: Number.MAX_VALUE, isExact: true };
}

function weightsOf({ name, weights, place, type }: MosesFeature, size: number): number[] {
  if (type === 'UnknownWordPenalty' && weights.length === 0) return [1];
  if (weights.length !== size) throw new InputError(`${name} needs ${size} weights but has ${weights.length}`, place);
  return weights;
}

/** The system that a `moses.ini` describes, over text tables and ARPA files. It takes and gives tokenised text. */
export async function loadMosesSystem(file: string, options: CommonOptions): Promise<PhraseSystem> {
  const config = await readMosesConfig(file, options);
  checkFeatures(config);
  checkSections(config, file);
  checkMapping(config);
  const search = searchOf(config, file);
  const ofTypes = (types: string[]): MosesFeature[] => config.features.filter(({ type }) => types.includes(type));
  const tableFeatures = ofTypes(TABLE_TYPES);
  if (tableFeatures.length === 0) throw new InputError('there is no phrase table among the features', { file });
  const [reordering] = ofTypes(['LexicalReordering']);
  const setting = ({ settings, place }: MosesFeature, key: string, fallback: number): number =>
    numberAt(settings.get(key) ?? String(fallback), place);

  const weights: NamedWeights = Object.create(null);
  const unlisted = ['UnknownWordPenalty0'];
  for (const { name, size } of FIXED_GROUPS) {
    const [feature] = ofTypes([name.slice(0, -1)]);
    weights[name] = feature ? weightsOf(feature, size) : new Array(size).fill(0);
    if (!feature) unlisted.push(name);
  }
  for (const feature of tableFeatures) weights[feature.name] = weightsOf(feature, setting(feature, 'num-features', 4));
  for (const feature of ofTypes(LANGUAGE_MODEL_TYPES)) weights[feature.name] = weightsOf(feature, 1);
  if (reordering && setting(reordering, 'num-features', REORDERING_SCORES) !== REORDERING_SCORES) {
    throw new InputError(`${reordering.name} must have ${REORDERING_SCORES} features`, reordering.place);
  }

  const vocabularies = { source: new Vocabulary(), target: new Vocabulary() };
  const languageModels: LanguageModelData[] = [];
  for (const feature of ofTypes(LANGUAGE_MODEL_TYPES)) {
    languageModels.push({ ngrams: await readArpa(modelPath(feature), vocabularies.target, options) });
  }
  const tables: TextTableData[] = [];
  for (const feature of tableFeatures) {
    // A limit of 0 is no limit.
    const limit = setting(feature, 'table-limit', DEFAULT_TABLE_LIMIT) || Number.MAX_SAFE_INTEGER;
    const files = {
      path: modelPath(feature),
      scoreCount: weights[feature.name].length,
      limit,
      reorderingPath: reordering && modelPath(reordering),
    };
    tables.push(await readTextTable(files, vocabularies, options));
  }

  const groupsOf = (features: MosesFeature[]): { name: string; size: number }[] =>
    features.map(({ name }) => ({ name, size: weights[name].length }));
  const shape = {
    tables: groupsOf(tableFeatures),
    languageModels: groupsOf(ofTypes(LANGUAGE_MODEL_TYPES)),
    copyValue: MOSES_COPY_VALUE,
    unlisted,
  };
  const { preparation } = await prepareSide([], { language: 'und', tokenized: true });
  return {
    source: { preparation, vocabulary: vocabularies.source.toData() },
    target: { preparation, vocabulary: vocabularies.target.toData() },
    tables,
    languageModels,
    shape,
    search,
    parameters: new FeatureLayout(shape).toVector(weights),
  };
}
