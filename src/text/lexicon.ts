import { sharedArray } from '../core/arrays.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../core/vocabulary.js';
import { lowerCase } from './case.js';
import type { WordType } from './word-types.js';

/** The truecasing model: a corpus's words in each case they were typed in, and in lower case. Arrays go by form id. */
export interface LexiconData {
  forms: VocabularyData;
  /** How often the form stood where its case was its own. */
  ownCaseCounts: Int32Array;
  /** For a lower-case form: how often the word occurred in any case. */
  frequencies: Int32Array;
  /** For a lower-case form: the id of the word's usual form. */
  usualForms: Int32Array;
}

/** `counts` and `ownCaseCounts` go by type id. */
export function buildLexicon(
  types: readonly WordType[],
  counts: Int32Array,
  ownCaseCounts: Int32Array,
  language: string,
): LexiconData {
  const forms = new Vocabulary();
  const words = types.filter((type) => type.kind === 'word');
  const formIds = words.map((type) => forms.add(type.form));
  const lowerIds = words.map((type) => forms.add(lowerCase(type.form, language)));
  const lexicon = {
    forms: forms.toData(),
    ownCaseCounts: sharedArray(Int32Array, forms.size),
    frequencies: sharedArray(Int32Array, forms.size),
    usualForms: sharedArray(Int32Array, forms.size),
  };
  const evidence = new Float64Array(forms.size);
  words.forEach(({ id, shape }, index) => {
    lexicon.ownCaseCounts[formIds[index]] += ownCaseCounts[id];
    lexicon.frequencies[lowerIds[index]] += counts[id];
    // Occurrences at sentence starts and in headings only break ties, and there lower case says the most.
    evidence[formIds[index]] += ownCaseCounts[id] + counts[id] * (shape === 'lower' ? 1e-4 : 1e-6);
  });
  const bestEvidence = new Float64Array(forms.size);
  formIds.forEach((form, index) => {
    if (evidence[form] <= bestEvidence[lowerIds[index]]) return;
    bestEvidence[lowerIds[index]] = evidence[form];
    lexicon.usualForms[lowerIds[index]] = form;
  });
  return lexicon;
}

export class Lexicon {
  private readonly forms: Vocabulary;

  constructor(private readonly data: LexiconData) {
    this.forms = new Vocabulary(data.forms);
  }

  /** How often the lower-case word `lower.slice(start, end)` occurred, in any case. */
  frequency(lower: string, start?: number, end?: number): number {
    const id = this.forms.idOf(lower, start, end);
    return id === UNKNOWN_WORD ? 0 : this.data.frequencies[id];
  }

  ownCaseCount(form: string): number {
    const id = this.forms.idOf(form);
    return id === UNKNOWN_WORD ? 0 : this.data.ownCaseCounts[id];
  }

  /** The word in the case that it usually has, if it is known. */
  truecase(lower: string): string | undefined {
    const id = this.forms.idOf(lower);
    if (id === UNKNOWN_WORD || this.data.frequencies[id] === 0) return undefined;
    return this.data.usualForms[id] === id ? lower : this.forms.wordOf(this.data.usualForms[id]);
  }
}
