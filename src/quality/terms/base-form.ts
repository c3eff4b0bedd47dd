import { countEach, maxBy } from '../../core/collections.js';
import { sumBy } from '../../core/numbers.js';
import { capitalize } from '../../text/case.js';
import { NO_VERB } from '../../text/morphology/grammar.js';
import { morphologyOf } from '../../text/morphology/morphology.js';
import { foldedWord, isCapitalized, withoutAccessKey, wordsOf } from '../../text/morphology/words.js';
import { capitalizesNouns } from '../../text/scanned-line.js';
import { stopWordsFor } from '../../text/stem.js';
import { hasCases } from './known-forms.js';

const COMPARED_SPELLINGS = 20;
/** The weight of each sign that a form is the base. A line mostly opens with a nominative or an infinitive. */
const EVIDENCE = { explainsForms: 2, opensLine: 0.9, isFormOfAnother: -0.7, isUsual: 0.4, letter: -0.12 };

/** Finds the form in which a dictionary would list a term, from the forms that a text has. */
export class BaseForms {
  /** By folded word: how often it has each spelling. The first word of a line counts for little. */
  private readonly spellings: Map<string, Map<string, number>> = new Map();
  private readonly openings: Set<string> = new Set();

  constructor(
    lines: readonly string[],
    private readonly language: string,
  ) {
    for (const line of lines) {
      for (const [at, { typed, folded }] of wordsOf(line, language).entries()) {
        if (at === 0) this.openings.add(folded);
        const counts = this.spellings.get(folded) ?? new Map<string, number>();
        const spelling = at === 0 && !capitalizesNouns(language) ? this.withoutInitialCapital(typed) : typed;
        this.spellings.set(folded, counts.set(spelling, (counts.get(spelling) ?? 0) + (at === 0 ? 0.1 : 1)));
      }
    }
  }

  /** `uses` are the term as typed, once for each occurrence. */
  of(uses: string[]): string {
    const { language } = this;
    const morphology = morphologyOf(language);
    const counts = countEach(uses.map((use) => foldedWord(withoutAccessKey(use), language)));
    const forms = [...counts].sort((one, other) => other[1] - one[1]).slice(0, COMPARED_SPELLINGS);
    const elsewhere = hasCases(language) ? forms.flatMap(([form]) => morphology.keysOf(form, NO_VERB)) : [];
    const candidates = [
      ...forms.map(([form]) => form),
      ...elsewhere.filter((key) => this.spellings.has(key) && !stopWordsFor(language).has(key)),
    ];
    const isForm = (form: string, base: string): boolean => {
      const [words, bases] = [form.split(' '), base.split(' ')];
      return words.length === bases.length && words.every((word, at) => morphology.isForm(word, bases[at]));
    };
    const explained = (base: string): number => sumBy(forms, ([form]) => Number(isForm(form, base))) / forms.length;
    const isDerived = (form: string): boolean => candidates.some((base) => isForm(form, base) && !isForm(base, form));
    const base = maxBy(
      [...new Set(candidates)],
      (candidate) =>
        EVIDENCE.explainsForms * explained(candidate) +
        EVIDENCE.opensLine * Number(this.openings.has(candidate.split(' ', 1)[0])) +
        EVIDENCE.isFormOfAnother * Number(isDerived(candidate)) +
        (EVIDENCE.isUsual * (counts.get(candidate) ?? 0)) / uses.length +
        EVIDENCE.letter * candidate.length,
    );
    const typed = uses.map(withoutAccessKey).find((use) => foldedWord(use, language) === base);
    return (typed ?? base).replace(/[\p{L}\p{M}]+/gu, (word) => this.usualSpelling(word));
  }

  private withoutInitialCapital(word: string): string {
    return word === capitalize(word.toLowerCase(), this.language) ? word.toLowerCase() : word;
  }

  /** A capital stays only if the word nearly always has one, as labels have them too. */
  private usualSpelling(word: string): string {
    const counts = [...(this.spellings.get(foldedWord(word, this.language)) ?? [[word, 1] as const])];
    const capitalWeight = capitalizesNouns(this.language) ? 1 : 0.1;
    return maxBy(counts, ([spelling, count]) => count * (isCapitalized(spelling) ? capitalWeight : 1))[0];
  }
}
