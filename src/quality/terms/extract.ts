import { countEach, groupBy, maxBy } from '../../core/collections.js';
import { isSameWord } from '../consistency/same-word.js';
import { TokenText, WordList } from '../consistency/words.js';
import { BaseForms } from './base-form.js';
import { type Phrase, Phrases } from './phrases.js';
import type { Languages } from './same-term.js';
import { termhood } from './termhood.js';

export interface TextPair {
  source: string;
  target: string;
}

export interface ExtractedTerm extends TextPair {
  /** Segments that have both. */
  count: number;
  /** From 0 to 1. It orders terms, and is not a probability. */
  score: number;
  /** Of the segments that have the source term. */
  share: number;
  /** Other translations, the commonest first. */
  variants: { target: string; count: number }[];
  example: TextPair;
}

interface Counterpart {
  phrase: Phrase;
  /** The lines that have it beside the term. */
  lines: number[];
  dice: number;
}

/** In tokens. A translation has room for words such as `de`. */
const LONGEST = { source: 3, target: 5 };
const LEAST_DICE = 0.3;
/** A longer phrase wins if it matches almost as well: `mot de passe` over `passe`. */
const NEAR_TIE = 0.88;
const MOST_VARIANTS = 3;
/** The count at which a term earns half its score. */
const HALF_COUNT = 4;
/** Names that stay as they are would crowd out the terms that need a decision. */
const COPY_WEIGHT = 0.75;
const EXAMPLE_LENGTH = 45;

/** Pairs the phrases of two sides by the Dice coefficient of their lines, which needs no word order. */
class TermExtractor {
  private readonly targets: Phrases;
  private readonly bases: Record<keyof TextPair, BaseForms>;

  constructor(
    private readonly source: TokenText,
    private readonly target: TokenText,
  ) {
    const isInPhrase = (token: number): boolean => /^[\p{L}-]/u.test(target.wordAt(token).folded);
    this.targets = new Phrases(target, LONGEST.target, isInPhrase);
    const [sourceBases, targetBases] = [source, target].map(({ lines, list }) => new BaseForms(lines, list.language));
    this.bases = { source: sourceBases, target: targetBases };
  }

  /** The best terms, each one not mostly a part of a longer one. */
  best(top: number): ExtractedTerm[] {
    const { source } = this;
    const isInTerm = (token: number): boolean => source.wordAt(token).isContent || source.wordAt(token).folded === '-';
    const sources = new Phrases(source, LONGEST.source, isInTerm);
    const scored = sources.all.flatMap((phrase) => {
      const lines = phrase.starts.map((start) => source.lineOf[start]);
      const hasPhrase = (other: Phrase): boolean => other.length > phrase.length && contains(source, other, phrase);
      if (sources.byLine[lines[0]].some((other) => hasPhrase(other) && other.starts.length >= NEAR_TIE * lines.length))
        return [];
      const main = this.counterpartIn(lines, phrase);
      if (!main || main.dice < LEAST_DICE) return [];
      // A translation that suits one word of the phrase better lacks the rest.
      const isPartial = (part: Phrase): boolean =>
        part.length < phrase.length && contains(source, phrase, part) && this.dice(part, main.phrase) > main.dice;
      if (sources.byLine[lines[0]].some(isPartial)) return [];
      const count = main.lines.length;
      const isCopy = source.wordAt(phrase.starts[0]).folded === this.target.wordAt(main.phrase.starts[0]).folded;
      const score =
        (isCopy ? COPY_WEIGHT : 1) *
        Math.sqrt(main.dice) *
        (count / lines.length) *
        (count / (count + HALF_COUNT)) *
        termhood(source, phrase);
      return score > 0 ? [{ phrase, lines, main, score }] : [];
    });
    scored.sort((one, other) => other.score - one.score);
    // `KEY` and `key` are one entry.
    const distinct = groupBy(scored, ({ phrase }) =>
      usesOf(source, phrase, [source.lineOf[phrase.starts[0]]])[0].toLowerCase(),
    );
    return [...distinct.values()]
      .slice(0, top)
      .map(([first]) => first)
      .map(({ phrase, lines, main, score }) => {
        const example = maxBy(main.lines, (line) => -Math.abs(source.lines[line].length - EXAMPLE_LENGTH));
        return {
          source: this.bases.source.of(usesOf(source, phrase, lines)),
          target: this.baseOf(main),
          count: main.lines.length,
          score,
          share: main.lines.length / lines.length,
          variants: this.variantsOf(main, lines, phrase).map((each) => ({
            target: this.baseOf(each),
            count: each.lines.length,
          })),
          example: { source: source.lines[example], target: this.target.lines[example] },
        };
      });
  }

  private dice({ starts }: Phrase, translation: Phrase): number {
    const both = starts.filter((start) => this.targets.byLine[this.source.lineOf[start]].includes(translation));
    return (2 * both.length) / (starts.length + translation.starts.length);
  }

  private baseOf({ phrase, lines }: Counterpart): string {
    return this.bases.target.of(usesOf(this.target, phrase, lines));
  }

  private counterpartIn(lines: number[], term: Phrase): Counterpart | undefined {
    const { byLine } = this.targets;
    const rated = [...countEach(lines.flatMap((line) => byLine[line]))].flatMap(([phrase, count]) =>
      count > 1 && contentIn(this.target, phrase) <= term.length + 1
        ? [{ phrase, dice: (2 * count) / (lines.length + phrase.starts.length) }]
        : [],
    );
    if (rated.length === 0) return undefined;
    const best = maxBy(rated, ({ dice }) => dice);
    const around = rated.filter(
      ({ phrase, dice }) => dice >= NEAR_TIE * best.dice && contains(this.target, phrase, best.phrase),
    );
    const chosen = maxBy(around, ({ phrase, dice }) => phrase.length + dice);
    // Words that only ever stand in one stock sentence all match each other.
    const rivals = rated.filter(
      ({ phrase, dice }) => phrase.length === 1 && dice >= best.dice && !contains(this.target, chosen.phrase, phrase),
    );
    if (rivals.length > 0) return undefined;
    return { ...chosen, lines: lines.filter((line) => byLine[line].includes(chosen.phrase)) };
  }

  private variantsOf(main: Counterpart, all: number[], term: Phrase): Counterpart[] {
    const { target } = this;
    const known = [main];
    for (let lines = all; known.length <= MOST_VARIANTS; ) {
      const { starts, length } = known[known.length - 1].phrase;
      const words = [target.wordAt(starts[0]), target.wordAt(starts[0] + length - 1)];
      lines = lines.filter(
        (line) => !words.every((word) => target.wordsIn(line).some((each) => isSameWord(each, word))),
      );
      const next = this.counterpartIn(lines, term);
      if (!next || next.dice < LEAST_DICE) break;
      known.push(next);
    }
    return known.slice(1);
  }
}

const contentIn = ({ contentBefore }: TokenText, { starts: [start], length }: Phrase): number =>
  contentBefore[start + length] - contentBefore[start];

function contains(text: TokenText, whole: Phrase, part: Phrase): boolean {
  const lemmasOf = ({ starts: [start], length }: Phrase): string =>
    ` ${Array.from({ length }, (_, at) => text.wordAt(start + at).lemma).join(' ')} `;
  return lemmasOf(whole).includes(lemmasOf(part));
}

function usesOf(text: TokenText, { starts, length }: Phrase, lines: number[]): string[] {
  const wanted = new Set(lines);
  return starts.flatMap((token) => {
    const { start, end } = text.rangeOf(token, token + length - 1);
    return wanted.has(text.lineOf[token]) ? [text.lines[text.lineOf[token]].slice(start, end)] : [];
  });
}

/** The `top` terms of some pairs, best first. A pair that is repeated counts once. */
export function termsOfPairs(pairs: readonly TextPair[], { from, to }: Languages, top: number): ExtractedTerm[] {
  const distinct = [...new Map(pairs.map((pair) => [`${pair.source}\t${pair.target}`, pair])).values()];
  const sideOf = (side: keyof TextPair, language: string): TokenText =>
    new TokenText(
      distinct.map((pair) => pair[side]),
      new WordList(language, side),
    );
  return new TermExtractor(sideOf('source', from), sideOf('target', to)).best(top);
}
