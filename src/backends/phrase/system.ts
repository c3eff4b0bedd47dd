import type { GenreAxes } from '../../genre/vsm/genre-axes.js';
import type { SimilarityName } from '../../genre/vsm/similarity.js';
import type { AffinityData } from '../../genre/vsm/training-spaces.js';
import type { DocumentMixtureData } from '../../models/language/document-mixture.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import type { PhraseIndexData } from '../../models/phrases/phrase-index.js';
import type { TextTableData } from '../../models/phrases/text-table.js';
import type { SideData } from '../../models/source-line.js';
import type { WordClasses } from '../../project/training/adaptation.js';
import { primaryLanguage } from '../../text/language.js';
import type { FeatureShape } from './features/layout.js';
import type { SpaceTarget } from './features/pair-vectors.js';
import type { SearchSettings } from './search/search.js';

export const TABLE_LIMIT = 20;
export const DEFAULT_BEAM = 10;

/** Japanese puts its verb last, so words must move further. 12 gained 1 chrF over 6 from English. */
export const distortionLimitOf = ({ source, target }: Sides): number =>
  [source, target].some(({ preparation }) => primaryLanguage(preparation.language) === 'ja') ? 12 : 6;

/** A search that keeps `stackSize` hypotheses a stack, with its other limits in proportion. */
export function searchOfWidth(stackSize: number, sides: Sides): SearchSettings {
  const margin = 2.5 + Math.log(stackSize);
  return {
    distortionLimit: distortionLimitOf(sides),
    stackSize,
    popLimit: 8 * stackSize,
    beam: margin + 1,
    optionMargin: margin,
    isExact: false,
  };
}

/** With the default beam, about one winning pair in a thousand seems further behind at first sight. */
export const pairMargin = ({ beam }: SearchSettings): number => beam + 2.2;

export interface IndexedTableData {
  index: PhraseIndexData;
  /** Scores pairs against one fixed text. */
  vectors?: { targets: SpaceTarget[]; similarity: SimilarityName };
  /** Scores pairs against each document that is translated. */
  affinity?: AffinityData;
  /** Which training documents are automatic translations, where some are. */
  isAutomatic?: Uint8Array;
}

export interface LanguageModelData {
  ngrams: NgramData;
  /** Makes `ngrams` a model of these classes. */
  classes?: WordClasses;
  /** Adapts `ngrams` to each document. */
  mixture?: DocumentMixtureData;
}

export interface Sides {
  source: SideData;
  target: SideData;
}

/** Every model of a system, as plain data that threads share and that can be sent to other machines. */
export interface SystemModels extends Sides {
  tables: (IndexedTableData | TextTableData)[];
  languageModels: LanguageModelData[];
  shape: FeatureShape;
  search: SearchSettings;
  genreAxes?: GenreAxes;
}

export interface PhraseSystem extends SystemModels {
  /** The shared weights, then an offset for each genre axis. */
  parameters: Float64Array;
}
