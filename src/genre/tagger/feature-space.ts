import { sharedArray, sharedCopy, withRoom } from '../../core/arrays.js';
import { commonestFirst, countEach } from '../../core/collections.js';
import { countIds, rankIds } from '../../core/counting.js';
import { RowsBuilder, rowCount } from '../../core/rows.js';
import { idf } from '../../core/tf-idf.js';
import { UNKNOWN_WORD, Vocabulary } from '../../core/vocabulary.js';
import type { TextDocument } from '../../formats/types.js';
import { primaryLanguage, UNDETERMINED_LANGUAGE } from '../../text/language.js';
import { scanTokens } from '../../text/tokenize.js';
import { FeatureCounter } from './counter.js';
import { blockOfName, type EvidenceMix, type Reading, type Weighting } from './model.js';
import { learnSpelling } from './spelling.js';
import { STYLE_MEASURES } from './style-measures.js';
import { LONGEST_TOKEN, MOST_CHARACTERS_READ, plainForm } from './token-forms.js';
import { blockShares, type DocumentMatrix, vectorAt, weighCounts } from './vectors.js';

export interface SpaceSettings {
  languages: string[];
  mix: EvidenceMix;
  functionWords: number;
  mostFeatures: number;
}

/** The features learned from some texts, and those texts as vectors. */
export interface FeatureSpace {
  texts: readonly string[];
  reading: Reading;
  weighting: Weighting;
  matrix: DocumentMatrix;
  words: Int32Array;
  familiarity: Float32Array;
}

/** With fewer documents, a feature that occurs in only one is still worth keeping. */
const FEW_DOCUMENTS = 50;
/** Keeps a measure that never varied in training from dividing by zero. */
const LEAST_DEVIATION = 0.01;

function learnReading(texts: readonly string[], { languages, functionWords }: SpaceSettings): Reading {
  const [tokens, forms] = [new Vocabulary(), new Vocabulary()];
  const formOfToken: number[] = [];
  const stats: { documents: number; last: number; isWord: boolean }[] = [];
  for (const [document, text] of texts.entries()) {
    scanTokens(text.slice(0, MOST_CHARACTERS_READ), languages[0], (start, end, kind) => {
      const token = tokens.add(text, start, Math.min(end, start + LONGEST_TOKEN));
      formOfToken[token] ??= forms.add(plainForm(tokens.wordOf(token)));
      stats[formOfToken[token]] ??= { documents: 0, last: -1, isWord: kind === 'word' };
      const form = stats[formOfToken[token]];
      if (form.last !== document) form.documents++;
      form.last = document;
    });
  }
  const ranked = stats.map((_, form) => form).sort((first, second) => stats[second].documents - stats[first].documents);
  const words = ranked.filter((form) => stats[form].isWord);
  return {
    languages,
    functionWords: ranked.slice(0, functionWords).map((form) => forms.wordOf(form)),
    spelling: learnSpelling(words.map((form) => [forms.wordOf(form), stats[form].documents])),
  };
}

function countAll(
  texts: readonly string[],
  reading: Reading,
  mix: EvidenceMix,
): Omit<FeatureSpace, 'texts' | 'reading' | 'weighting'> & { names: Vocabulary } {
  const names = new Vocabulary();
  const shares = blockShares(mix);
  const counter = new FeatureCounter(reading, (name) => (shares[blockOfName(name)] ? names.add(name) : UNKNOWN_WORD));
  const rows = new RowsBuilder();
  const style = sharedArray(Float32Array, texts.length * STYLE_MEASURES);
  const words = new Int32Array(texts.length);
  const familiarity = new Float32Array(texts.length);
  let values = new Float32Array(1024);
  let size = 0;
  for (const [document, text] of texts.entries()) {
    counter.count(text);
    rows.addRow(counter.features.subarray(0, counter.size));
    values = withRoom(values, size + counter.size);
    values.set(counter.counts.subarray(0, counter.size), size);
    size += counter.size;
    style.set(counter.style, document * STYLE_MEASURES);
    words[document] = counter.tally.words;
    familiarity[document] = counter.familiarity;
  }
  return { names, matrix: { features: rows.finish(), values: sharedCopy(values, size), style }, words, familiarity };
}

/** Keeps the most widespread features, and renumbers the matrix in place to match. */
function selectFeatures(
  names: Vocabulary,
  matrix: DocumentMatrix,
  mostFeatures: number,
): Pick<Weighting, 'features' | 'blockOf' | 'idf'> {
  const { values: ids, starts } = matrix.features;
  const documents = rowCount(matrix.features);
  const spread = countIds(ids, names.size);
  const kept = rankIds(spread, documents < FEW_DOCUMENTS ? 1 : 2).slice(0, mostFeatures);
  const features = new Vocabulary();
  const blockOf = sharedArray(Uint8Array, kept.length);
  const rarities = sharedArray(Float32Array, kept.length);
  const newIds = new Int32Array(names.size).fill(UNKNOWN_WORD);
  for (const id of kept) {
    const name = names.wordOf(id);
    newIds[id] = features.add(name);
    blockOf[newIds[id]] = blockOfName(name);
    rarities[newIds[id]] = 1 + idf(spread[id] + 1, documents + 1);
  }
  for (let document = 0, from = 0, to = 0; document < documents; document++) {
    for (; from < starts[document + 1]; from++) {
      if (newIds[ids[from]] === UNKNOWN_WORD) continue;
      matrix.values[to] = matrix.values[from];
      ids[to++] = newIds[ids[from]];
    }
    starts[document + 1] = to;
  }
  return { features: features.toData(), blockOf, idf: rarities };
}

function describeStyle(style: Float32Array): Pick<Weighting, 'styleMeans' | 'styleDeviations'> {
  const documents = style.length / STYLE_MEASURES;
  const styleMeans = new Array<number>(STYLE_MEASURES).fill(0);
  const variances = [...styleMeans];
  for (let at = 0; at < style.length; at++) styleMeans[at % STYLE_MEASURES] += style[at] / documents;
  for (let at = 0; at < style.length; at++) {
    variances[at % STYLE_MEASURES] += (style[at] - styleMeans[at % STYLE_MEASURES]) ** 2 / documents;
  }
  return { styleMeans, styleDeviations: variances.map((variance) => Math.max(Math.sqrt(variance), LEAST_DEVIATION)) };
}

/** The languages that documents are marked with, commonest first; `lang` speaks for the unmarked. */
export function languagesOf(documents: readonly TextDocument[], lang: string = UNDETERMINED_LANGUAGE): string[] {
  return commonestFirst(countEach(documents.map((document) => primaryLanguage(document.lang ?? lang))));
}

/** Uses no labels, so cross-validation can share one space among its folds. */
export function learnFeatureSpace(texts: readonly string[], settings: SpaceSettings): FeatureSpace {
  const { mix, mostFeatures } = settings;
  const reading = learnReading(texts, settings);
  const { names, matrix, words, familiarity } = countAll(texts, reading, mix);
  const weighting = { mix, ...selectFeatures(names, matrix, mostFeatures), ...describeStyle(matrix.style) };
  for (let document = 0; document < texts.length; document++) weighCounts(vectorAt(matrix, document), weighting);
  return { texts, reading, weighting, matrix, words, familiarity };
}
