import type { CommonOptions } from '../core/options.js';
import { type Rows, RowsBuilder, rowCount, rowsFrom } from '../core/rows.js';
import { Vocabulary, type VocabularyData } from '../core/vocabulary.js';
import { ApostropheStyleLearner, prefersCurly } from './apostrophe-style.js';
import { Finisher } from './finish.js';
import { buildLexicon } from './lexicon.js';
import { LineEncoder } from './line-encoder.js';
import type { Preparation, PreparationSettings } from './preparation.js';
import { ScannedLine } from './scanned-line.js';
import { SpacingHabitLearner } from './spacing-habits.js';
import { scanTokenized } from './tokenize.js';
import { WordTypes } from './word-types.js';

export type { Preparation } from './preparation.js';

/** `side` defaults to `target`, and the switches to off. */
export interface PrepareOptions extends CommonOptions, Partial<PreparationSettings> {
  language: string;
}

export interface PreparedSide {
  preparation: Preparation;
  vocabulary: VocabularyData;
  sentences: Rows;
}

export interface PreparedLine {
  tokens: string[];
  /** Each token as typed, for copying unknown words. Joiners and parts of words stand for themselves. */
  surface: string[];
  /** Where each token was typed, in UTF-16 units. The parts of a word share its span. */
  spans: { start: number; end: number }[];
}

/** A preparer that has met this many distinct tokens forgets them, so that an endless stream fits in memory. */
const MOST_REMEMBERED_TYPES = 20_000;

/** Learns how to prepare text from one side of a corpus, and encodes that side, a row per line. */
export async function prepareSide(lines: Iterable<string>, options: PrepareOptions): Promise<PreparedSide> {
  const { language, side = 'target', tokenized = false, splitCompounds = false, reorderClauses = false } = options;
  const settings: PreparationSettings = { language, side, tokenized, splitCompounds, reorderClauses };
  const types = new WordTypes(settings);
  if (tokenized) return { preparation: learn(rowsFrom([]), types, settings), ...encodeTokenized(lines) };

  const scanned = scanLines(lines, types);
  const preparation = learn(scanned, types, settings);
  const encoder = new LineEncoder(preparation);
  const sentences = new RowsBuilder();
  const push = (id: number): void => sentences.push(id);
  forEachLine(scanned, new ScannedLine(types.all, language), (line) => {
    encoder.encode(line, push);
    sentences.endRow();
  });
  return { preparation, vocabulary: encoder.vocabulary.toData(), sentences: sentences.finish() };
}

function encodeTokenized(lines: Iterable<string>): Omit<PreparedSide, 'preparation'> {
  const vocabulary = new Vocabulary();
  const sentences = new RowsBuilder();
  for (const line of lines) {
    scanTokenized(line, (start, end) => sentences.push(vocabulary.add(line, start, end)));
    sentences.endRow();
  }
  return { vocabulary: vocabulary.toData(), sentences: sentences.finish() };
}

function scanLines(lines: Iterable<string>, types: WordTypes): Rows {
  const rows = new RowsBuilder();
  const push = (token: number): void => rows.push(token);
  for (const line of lines) {
    types.scan(line, push);
    rows.endRow();
  }
  return rows.finish();
}

function forEachLine(scanned: Rows, line: ScannedLine, visit: (line: ScannedLine) => void): void {
  for (let row = 0; row < rowCount(scanned); row++) {
    line.load(scanned.values, scanned.starts[row], scanned.starts[row + 1]);
    visit(line);
  }
}

function learn(scanned: Rows, types: WordTypes, settings: PreparationSettings): Preparation {
  const { language, side } = settings;
  const counts = new Int32Array(types.all.length);
  const ownCaseCounts = new Int32Array(types.all.length);
  const spacing = new SpacingHabitLearner();
  const apostrophes = new ApostropheStyleLearner(side === 'target' ? types.all : [], rowCount(scanned));
  forEachLine(scanned, new ScannedLine(types.all, language), (line) => {
    for (let at = 0; at < line.length; at++) {
      const { id } = line.types[at];
      counts[id]++;
      if (line.showsOwnCase(at)) ownCaseCounts[id]++;
    }
    if (side === 'source') return;
    spacing.count(line);
    apostrophes.count(line);
  });
  const lexicon = buildLexicon(types.all, counts, ownCaseCounts, language);
  return { ...settings, lexicon, spacing: spacing.habits(language), apostrophes: apostrophes.style() };
}

/** Prepares new text as its corpus was prepared, and turns translations back into normal text. */
export class Preparer {
  private types: WordTypes;
  private encoder: LineEncoder;
  private readonly finisher: Finisher;

  constructor(private readonly preparation: Preparation) {
    this.types = new WordTypes(preparation);
    this.encoder = new LineEncoder(preparation);
    this.finisher = new Finisher(preparation);
  }

  prepare(text: string): PreparedLine {
    const typedSpans: PreparedLine['spans'] = [];
    if (this.preparation.tokenized) {
      scanTokenized(text, (start, end) => typedSpans.push({ start, end }));
      const tokens = typedSpans.map(({ start, end }) => text.slice(start, end));
      return { tokens, surface: [...tokens], spans: typedSpans };
    }
    if (this.types.all.length > MOST_REMEMBERED_TYPES) {
      this.types = new WordTypes(this.preparation);
      this.encoder = new LineEncoder(this.preparation);
    }
    const scanned: number[] = [];
    this.types.scan(text, (token, start, end) => {
      scanned.push(token);
      typedSpans.push({ start, end });
    });
    const line = new ScannedLine(this.types.all, this.preparation.language);
    line.load(scanned, 0, scanned.length);
    const prepared: PreparedLine = { tokens: [], surface: [], spans: [] };
    this.encoder.encode(line, (id, origin, isWhole) => {
      const token = this.encoder.vocabulary.wordOf(id);
      prepared.tokens.push(token);
      prepared.surface.push(isWhole ? line.types[origin].typed : token);
      prepared.spans.push(typedSpans[origin]);
    });
    return prepared;
  }

  /** Detruecases and detokenises the translation of `sourceLine`. Call it on the preparer of the target side. */
  finish(tokens: readonly string[], sourceLine: string): string {
    return this.finisher.finish(tokens, sourceLine, this.preparation.apostrophes.isMostlyCurly);
  }

  /** Finishes the lines of one document, with the apostrophes that similar training text has. */
  finishDocument(translations: readonly (readonly string[])[], sourceLines: readonly string[]): string[] {
    const isCurly = prefersCurly(this.preparation.apostrophes, translations.flat());
    return translations.map((tokens, line) => this.finisher.finish(tokens, sourceLines[line], isCurly));
  }
}
