import { linkSource, linkTarget } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { genreContext } from '../../genre/vsm/genre-axes.js';
import { IndexedTable } from '../../models/phrases/indexed-table.js';
import { reorderingScorer } from '../../models/phrases/pair-scores.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import type { PhraseTable } from '../../models/phrases/phrase-table.js';
import { TextTable } from '../../models/phrases/text-table.js';
import { joinWords, type SourceLine, SourceReader } from '../../models/source-line.js';
import { Preparer } from '../../text/prepare.js';
import { FactGuard } from './fact-guard.js';
import type { FeatureScorer, ModelForDocument, ModelForSentence, RenderedWord } from './features/feature.js';
import { FeatureLayout } from './features/layout.js';
import { languageModelFeature, tableScorers } from './features/list.js';
import { Decoder, type Derivation } from './search/decoder.js';
import { roughWeights } from './search/option-pruning.js';
import type { SearchSettings } from './search/search.js';
import type { ForcedSpan } from './search/spans.js';
import { pairMargin, type SystemModels, TABLE_LIMIT } from './system.js';
import { weightsInContext } from './tuning/pool.js';

/** With a wider margin, the limit could push out an option that the search had kept. */
const withEveryCandidate = (table: PhraseTable): PhraseTable =>
  table.isFixed ? table : { limit: Number.MAX_SAFE_INTEGER, lookUp: table.lookUp.bind(table) };

/** One thread's instance of a system. It adapts to a document, then decodes its lines. */
export class Translator {
  readonly decoder: Decoder;
  readonly reader: SourceReader;
  readonly targetPreparer: Preparer;
  readonly targetVocabulary: Vocabulary;
  /** Those of the current document. */
  readonly weights: Float64Array;
  private readonly facts?: FactGuard;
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
    this.decoder = this.newDecoder(system.search);
    this.weights = new Float64Array(this.decoder.layout.size);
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
      this.weights,
    );
    this.tables.forEach((table, at) => {
      if (table instanceof IndexedTable) table.beginDocument(roughWeights(this.decoder.layout, this.weights, at));
    });
    return lines;
  }

  /** A decoder that keeps the options that the search drops unseen. */
  unprunedDecoder(): Decoder {
    return this.newDecoder({ ...this.system.search, optionMargin: Number.MAX_VALUE });
  }

  private newDecoder(search: SearchSettings): Decoder {
    return new Decoder(new FeatureLayout(this.system.shape), search, (word) => this.targetVocabulary.idOf(word));
  }

  /** `unpruned` is given the line's options too, under the very same scores. */
  decode(line: SourceLine, count: number, forced: ForcedSpan[] = [], unpruned?: Decoder): Derivation[] {
    const { words, copies, walls } = line;
    const languageModels = this.modelsForSentence.map((forSentence) => forSentence(words));
    const { tables, weights } = this;
    for (const table of tables) if (table instanceof IndexedTable) table.beginSentence();
    const sentence = { words, copies, walls, forced, guard: this.facts?.over(line, forced) };
    const derivations = this.decoder.decode(sentence, { tables, languageModels, weights }, count);
    unpruned?.load(sentence, { tables: tables.map(withEveryCandidate), languageModels, weights });
    for (const scorer of this.scorers) scorer.noteTranslation?.(this.renderedWords(words, derivations[0]));
    return derivations;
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
