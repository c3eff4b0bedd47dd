import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { genreContext } from '../../genre/vsm/genre-axes.js';
import type { Example } from '../../models/memory/example.js';
import { IndexedTable } from '../../models/phrases/indexed-table.js';
import { reorderingScorer } from '../../models/phrases/pair-scores.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import type { PhraseTable } from '../../models/phrases/phrase-table.js';
import { TextTable } from '../../models/phrases/text-table.js';
import { joinWords, type SourceLine, SourceReader } from '../../models/source-line.js';
import { Preparer } from '../../text/prepare.js';
import { ExampleModels } from './examples/models.js';
import { type Repair, repairsOf } from './examples/repair.js';
import { EXAMPLE_SCORES, EXAMPLE_WEIGHTS } from './examples/scores.js';
import { FactGuard } from './fact-guard.js';
import type { FeatureScorer, ModelForDocument, ModelForSentence, RenderedWord } from './features/feature.js';
import { FeatureLayout } from './features/layout.js';
import { languageModelFeature, tableScorers } from './features/list.js';
import { Decoder, type Derivation } from './search/decoder.js';
import { type Models, roughWeights } from './search/option-pruning.js';
import type { ForcedSpan, Guard, Sentence } from './search/spans.js';
import { pairMargin, type SystemModels, TABLE_LIMIT } from './system.js';
import { weightsInContext } from './tuning/pool.js';

/** With a wider margin, the limit could push out an option that the search had kept. */
const withEveryCandidate = (table: PhraseTable): PhraseTable =>
  table.isFixed ? table : { limit: Number.MAX_SAFE_INTEGER, lookUp: table.lookUp.bind(table) };

/** What steers the search of one line. */
export interface Guidance {
  forced?: ForcedSpan[];
  examples?: Example[];
  isExplained?: boolean;
}

/** One thread's instance of a system. It adapts to a document, then decodes its lines. */
export class Translator {
  /** Of the system's own features. */
  readonly layout: FeatureLayout;
  /** The one that decoded the last line, and the one that has all of that line's options if it is to be explained. */
  decoder!: Decoder;
  unpruned?: Decoder;
  /** The repaired near matches of the last line. */
  repairs: Repair[] = [];
  readonly reader: SourceReader;
  readonly targetPreparer: Preparer;
  readonly targetVocabulary: Vocabulary;
  /** Those of the current document, and then those of the examples' scores. */
  readonly weights: Float64Array;
  private readonly facts?: FactGuard;
  private readonly decoders: Decoder[] = [];
  private readonly tables: PhraseTable[];
  private readonly scorers: FeatureScorer[] = [];
  private readonly modelsForDocument: ModelForDocument[];
  private modelsForSentence: ModelForSentence[] = [];

  constructor(private readonly system: SystemModels) {
    this.reader = new SourceReader(system.source);
    this.targetPreparer = new Preparer(system.target.preparation);
    this.targetVocabulary = new Vocabulary(system.target.vocabulary);
    const [source, target] = [system.source.preparation, system.target.preparation];
    // Text that others tokenised may be in pieces of words, and a moses.ini must decode as it does in Moses.
    if (!source.tokenized && system.tables.every((table) => 'index' in table)) {
      this.facts = new FactGuard({ source: source.language, target: target.language }, this.targetVocabulary);
    }
    this.layout = new FeatureLayout(system.shape);
    this.weights = new Float64Array(this.layout.size + EXAMPLE_WEIGHTS.length);
    this.weights.set(
      EXAMPLE_WEIGHTS.map(([, weight]) => weight),
      this.layout.size,
    );
    this.modelsForDocument = system.languageModels.map((model) => languageModelFeature(model).start());
    this.tables = system.tables.map((table) => {
      if (!('index' in table)) return new TextTable(table);
      const index = new PhraseIndex(table.index);
      const scorers = tableScorers(table, system);
      this.scorers.push(...scorers);
      const withReordering = [...scorers, reorderingScorer(index.orientationPrior())];
      return new IndexedTable(index, withReordering, TABLE_LIMIT, pairMargin(system.search));
    });
  }

  /** Adapts to a document and returns its lines, ready to decode. */
  beginDocument(texts: string[], parameters: Float64Array): SourceLine[] {
    const lines = texts.map((text) => this.reader.read(text));
    const documentWords = joinWords(lines);
    for (const scorer of this.scorers) scorer.beginDocument?.(texts, documentWords);
    this.modelsForSentence = this.modelsForDocument.map((forDocument) => forDocument(lines.map(({ words }) => words)));
    weightsInContext(
      parameters,
      genreContext(
        this.system.genreAxes,
        lines.flatMap(({ tokens }) => tokens),
      ),
      this.weights.subarray(0, this.layout.size),
    );
    this.tables.forEach((table, at) => {
      if (table instanceof IndexedTable) table.beginDocument(roughWeights(this.layout, this.weights, at));
    });
    return lines;
  }

  decode(line: SourceLine, count: number, { forced = [], examples = [], isExplained }: Guidance = {}): Derivation[] {
    const { words, copies, walls } = line;
    const languageModels = this.modelsForSentence.map((forSentence) => forSentence(words));
    const { tables, weights } = this;
    for (const table of tables) if (table instanceof IndexedTable) table.beginSentence();
    const hasExamples = examples.length > 0;
    this.decoder = this.decoderFor(hasExamples, false);
    this.unpruned = isExplained ? this.decoderFor(hasExamples, true) : undefined;
    this.repairs = [];
    const own = { tables, languageModels, weights };
    const models = hasExamples ? this.withExamples(own, line, examples) : own;
    const sentence: Sentence = { words, copies, walls, forced };
    const search = (guard?: Guard): Derivation[] =>
      this.decoder.decode(Object.assign(sentence, { guard }), models, count);
    const derivations = this.facts?.search(line, forced, search, (option) => this.tokensOf(option)) ?? search();
    this.unpruned?.load(sentence, { ...models, tables: models.tables.map(withEveryCandidate) });
    for (const scorer of this.scorers) scorer.noteTranslation?.(this.renderedWords(words, derivations[0]));
    return derivations;
  }

  /** An unpruned decoder keeps the options that the search drops unseen. */
  private decoderFor(hasExamples: boolean, isUnpruned: boolean): Decoder {
    const { shape, search } = this.system;
    const kind = 2 * +hasExamples + +isUnpruned;
    this.decoders[kind] ??= new Decoder(
      new FeatureLayout(shape, hasExamples ? EXAMPLE_SCORES.length : undefined),
      isUnpruned ? { ...search, optionMargin: Number.MAX_VALUE } : search,
      (word) => this.targetVocabulary.idOf(word),
    );
    return this.decoders[kind];
  }

  private withExamples(own: Models, line: SourceLine, examples: Example[]): Models {
    const { layout, targetVocabulary } = this;
    const languages = {
      source: this.system.source.preparation.language,
      target: this.system.target.preparation.language,
    };
    const models = new ExampleModels(own, line, examples, { layout, languages, targetVocabulary });
    this.repairs = repairsOf(line, examples, ({ sentence, places }) => {
      const [best] = this.decoder.decode(sentence, models.forFrame(places), 1);
      return { ...this.wordingOf(best), gapScore: models.tableScoreOf(best.features, layout) };
    });
    return models.forSentence(this.repairs);
  }

  /** The target tokens of a derivation of the last sentence, with their sorted links. */
  wordingOf({ options, starts, ends }: Derivation): { target: string[]; links: number[] } {
    const target: string[] = [];
    const links = options.flatMap((option, at) => {
      const origin = packLink(starts[at], target.length);
      target.push(...this.tokensOf(option));
      return this.decoder.options.links(option, ends[at] - starts[at]).map((link) => origin + link);
    });
    return { target, links: links.sort((one, other) => one - other) };
  }

  private renderedWords(source: Int32Array, { options, starts, ends }: Derivation): RenderedWord[] {
    const all = this.decoder.options;
    return options.flatMap((option, at) =>
      [...source.subarray(starts[at], ends[at])].map((word, place) => ({
        word,
        rendering: () =>
          all
            .links(option, ends[at] - starts[at])
            .filter((link) => linkSource(link) === place)
            .map((link) => all.words[all.wordStarts[option] + linkTarget(link)]),
      })),
    );
  }

  /** The target tokens of one of the last sentence's options. */
  tokensOf(option: number, decoder: Decoder = this.decoder): string[] {
    const { origins, words, wordStarts } = decoder.options;
    const origin = origins[option];
    if ('given' in origin) return origin.given;
    return Array.from(words.subarray(wordStarts[option], wordStarts[option + 1]), (word) =>
      this.targetVocabulary.wordOf(word),
    );
  }
}
