import { sum } from '../../core/numbers.js';
import { rowAt } from '../../core/rows.js';
import { SentenceFinder } from '../../models/language/mixture/sentence-index.js';
import { FIRST_WORD } from '../../models/language/ngram-data.js';
import { sentenceAt } from '../../models/phrases/linked-text.js';
import { PhraseFinder } from '../../models/phrases/suffix-array.js';
import type { SourceLine } from '../../models/source-line.js';
import type { DraftEvidence, Wording } from '../backend.js';
import type { Derivation } from './search/decoder.js';
import { ESTIMATE, OPTION_VALUES } from './search/option-pruning.js';
import type { PhraseSystem } from './system.js';
import type { Translator } from './translator.js';

const NEIGHBOURS = 12;
/** Flattens the scores of options, which are surer than they should be. */
const TEMPERATURE = 1.5;
const MOST_OCCURRENCES = 200;
const LEAST_SHARE = 0.03;

/** Gathers what the phrase system knows of a line beyond its best translations. */
export class EvidenceFinder {
  private readonly neighboursOf: (line: SourceLine) => Wording[] = () => [];

  constructor(
    private readonly translator: Translator,
    private readonly system: PhraseSystem,
  ) {
    const { mixture, ngrams } = system.languageModels.find((model) => model.mixture) ?? {};
    if (!mixture || !ngrams) return;
    const finder = new SentenceFinder(mixture.sourceIndex);
    const wordOf = (ngram: number): string => translator.targetVocabulary.wordOf(ngrams.lastSymbol[ngram] - FIRST_WORD);
    this.neighboursOf = ({ words, text }) =>
      finder.neighboursOf(words, NEIGHBOURS).map(({ sentence, similarity }) => {
        const tokens = Array.from(rowAt(mixture.targetNgrams, sentence).subarray(0, -1), wordOf);
        return { text: translator.targetPreparer.finish(tokens, text), weight: similarity, sentence };
      });
  }

  /** For the line that was decoded last. */
  find(line: SourceLine, best: Derivation, isCited: boolean): DraftEvidence {
    const features = best.features.slice(0, this.translator.layout.size);
    return { features, options: this.optionsOf(line, isCited), neighbours: this.neighboursOf(line) };
  }

  /** The spans that cover a word share its weight, and a span's options share the span's. */
  private optionsOf({ words }: SourceLine, isCited: boolean): Wording[] {
    const { spans, options } = this.translator.decoder;
    const cover = new Array<number>(words.length).fill(0);
    const found: { start: number; end: number; own: number[] }[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= Math.min(words.length, start + spans.longest); end++) {
        const own = spans.optionsOf(start, end);
        if (own.length === 0) continue;
        found.push({ start, end, own });
        for (let word = start; word < end; word++) cover[word]++;
      }
    }
    return found.flatMap(({ start, end, own }) => {
      const scores = own.map((option) => options.values[option * OPTION_VALUES + ESTIMATE]);
      const odds = scores.map((score) => Math.exp((score - scores[0]) / TEMPERATURE));
      const [total, spanWeight] = [sum(odds), (end - start) / sum(cover.slice(start, end))];
      return own.flatMap((option, at) => {
        if (odds[at] < LEAST_SHARE * total) return [];
        const text = this.translator
          .tokensOf(option)
          .join(' ')
          .replace(/ (?=[,.])|(?<=\p{L}') /gu, '');
        const sentence = isCited ? this.sentenceWith(words.subarray(start, end), option) : undefined;
        return { text, weight: (spanWeight * odds[at]) / total, sentence };
      });
    });
  }

  /** A training sentence that has both sides of an option. */
  private sentenceWith(source: Int32Array, option: number): number | undefined {
    const [table] = this.system.tables;
    if (!('index' in table)) return undefined;
    const { text, suffixArray } = table.index;
    const { words, wordStarts } = this.translator.decoder.options;
    const target = words.subarray(wordStarts[option], wordStarts[option + 1]);
    const { first = 0, end = 0 } =
      new PhraseFinder(text.source.words, suffixArray).phrasesAt(source, 0)[source.length - 1] ?? {};
    for (const position of suffixArray.suffixes.subarray(first, Math.min(end, first + MOST_OCCURRENCES))) {
      const sentence = sentenceAt(text, position);
      const translation = text.target.words.subarray(text.target.starts[sentence], text.target.starts[sentence + 1]);
      if (target.every((word) => translation.includes(word))) return sentence;
    }
    return undefined;
  }
}
