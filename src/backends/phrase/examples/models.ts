import { sumBy } from '../../../core/numbers.js';
import type { Vocabulary } from '../../../core/vocabulary.js';
import type { Example } from '../../../models/memory/example.js';
import { ExampleModel } from '../../../models/memory/example-model.js';
import { type ExamplePhrase, examplePhrases } from '../../../models/memory/example-phrases.js';
import type { PhraseEntry } from '../../../models/phrases/phrase-table.js';
import type { SourceLine } from '../../../models/source-line.js';
import { lowerCase } from '../../../text/case.js';
import { stopWordsFor } from '../../../text/stem.js';
import { COPY_PENALTY, type FeatureLayout } from '../features/layout.js';
import type { Models } from '../search/option-pruning.js';
import { TABLE_LIMIT } from '../system.js';
import { correctionsOf } from './corrections.js';
import { exampleEntries, type TableSetting } from './entries.js';
import { KnownPairs } from './known-pairs.js';
import type { Repair } from './repair.js';
import { trustIn } from './scores.js';

export interface ExampleSetting {
  layout: FeatureLayout;
  languages: { source: string; target: string };
  /** The examples' new words are added to it. */
  targetVocabulary: Vocabulary;
}

function contentWordTest(language: string): (token: string) => boolean {
  const stopWords = stopWordsFor(language);
  return (token) => /\p{L}/u.test(token) && !stopWords.has(lowerCase(token, language));
}

/** A system's models for one sentence, joined by a phrase table and a language model that are made of its examples. */
export class ExampleModels {
  private readonly phrases: ExamplePhrase[];
  private readonly entries: (PhraseEntry | undefined)[][];
  private readonly languageModel: ExampleModel;
  private readonly setting: TableSetting;

  constructor(
    private readonly own: Models,
    { tokens, words }: SourceLine,
    examples: Example[],
    { layout, languages, targetVocabulary }: ExampleSetting,
  ) {
    const targetId = (token: string): number => targetVocabulary.add(token);
    const isContentWord = tokens.map(contentWordTest(languages.source));
    const setting = { known: new KnownPairs(words, own, layout), isContentWord, targetId };
    this.phrases = examplePhrases(tokens, isContentWord, examples);
    this.setting = { ...setting, corrections: correctionsOf(this.phrases, setting, contentWordTest(languages.target)) };
    this.entries = exampleEntries(this.phrases, [], this.setting);
    const [model] = own.languageModels;
    this.languageModel = new ExampleModel(
      examples.map((example) => ({ words: example.targetTokens.map(targetId), weight: trustIn(example) })),
      model.background ?? model,
    );
  }

  /** For a line whose words stand at these places of the sentence. */
  forFrame(places: number[]): Models {
    return this.joined((start) =>
      (this.entries[places[start]] ?? []).map((entry, at) =>
        places[start + at] === places[start] + at ? entry : undefined,
      ),
    );
  }

  /** For the sentence, with each repaired match as one more translation of the whole. */
  forSentence(repairs: Repair[]): Models {
    const last = this.entries.length - 1;
    if (repairs.length > 0) {
      const wholes = this.phrases.filter(({ start, end }) => start === 0 && end > last);
      this.entries[0][last] = exampleEntries(wholes, repairs, this.setting)[0][last];
    }
    return this.joined((start) => this.entries[start]);
  }

  /** What the tables, and the penalty for copying, gave a derivation under these models. */
  tableScoreOf(features: number[], { tables, size }: FeatureLayout): number {
    const weighted = (at: number): number => features[at] * this.own.weights[at];
    const places = tables.flatMap(({ offset, size }) => Array.from({ length: size }, (_, at) => offset + at));
    // The first score after the system's own is what its tables give the recalled pairs.
    return sumBy([COPY_PENALTY, ...places, size], weighted);
  }

  private joined(entriesAt: (start: number) => (PhraseEntry | undefined)[]): Models {
    const { tables, languageModels, weights } = this.own;
    return {
      tables: [...tables, { limit: TABLE_LIMIT, lookUp: (_, start) => entriesAt(start) }],
      languageModels: [...languageModels, this.languageModel],
      weights,
    };
  }
}
