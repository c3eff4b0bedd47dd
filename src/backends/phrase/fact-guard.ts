import { remembered } from '../../core/collections.js';
import type { Vocabulary } from '../../core/vocabulary.js';
import type { SourceLine } from '../../models/source-line.js';
import { detokenize } from '../../text/detokenize.js';
import { type Fact, findFacts, writeFacts } from '../../text/facts/facts.js';
import {
  carriesNegation,
  keepsFacts,
  keepsPolarity,
  type PhraseFacts,
  readPhrase,
  statesNothing,
} from '../../text/facts/phrases.js';
import { withoutJoiner } from '../../text/spacing.js';
import type { Derivation } from './search/decoder.js';
import type { ForcedSpan, Guard } from './search/spans.js';

/** Tokens that state facts together, such as `3:30 pm`. */
interface Whole {
  start: number;
  end: number;
  facts: Fact[];
}

const UNSEEN = 0;
const PLAIN = 1;
const TELLING = 2;

/** The tokens of each fact. Facts that share a token are one whole. */
function wholesOf(facts: Fact[], { spans }: SourceLine): Whole[] {
  const wholes: Whole[] = [];
  for (const fact of facts) {
    const isInside = ({ start, end }: (typeof spans)[number]): boolean => start < fact.end && end > fact.start;
    const [start, end] = [spans.findIndex(isInside), spans.findLastIndex(isInside) + 1];
    if (start < 0 || !spans.slice(start, end).every(isInside)) continue;
    const last = wholes.at(-1);
    const isAttached = fact.kind === 'unit' && fact.isInchMark && last?.end === start;
    if (last && ((start < last.end && end > last.start) || isAttached)) {
      last.end = Math.max(last.end, end);
      last.facts.push(fact);
    } else wholes.push({ start, end, facts: [fact] });
  }
  return wholes;
}

/** Whether the project's translators write `1.5` all but always, whatever their locale prescribes. */
function keepsDecimalPoints(vocabulary: Vocabulary): boolean {
  const decimals = Array.from({ length: 100 }, (_, tenths) => (tenths / 10).toFixed(1));
  const countWith = (mark: string): number =>
    decimals.filter((each) => vocabulary.idOf(each.replace('.', mark)) >= 0).length;
  return countWith('.') > 5 * (countWith(',') + 1);
}

const touches = (whole: Whole, start: number, end: number): boolean => start <= whole.end && end >= whole.start;

/** Bars the phrase pairs that would change a quantity, unit, negation, name or identifier, or unbalance quotation marks. */
export class FactGuard {
  /** By target word: whether it can state a fact. Most pairs are cleared by this alone. */
  private readonly wordKinds: Uint8Array;
  private readonly readSource: (tokens: string) => PhraseFacts;
  private readonly readTarget: (tokens: string) => PhraseFacts;

  constructor(
    private readonly languages: { source: string; target: string },
    private readonly vocabulary: Vocabulary,
  ) {
    this.wordKinds = new Uint8Array(vocabulary.size);
    this.readSource = remembered((tokens) =>
      readPhrase(tokens.split(' ').map(withoutJoiner).join(' '), languages.source),
    );
    this.readTarget = remembered((tokens) =>
      readPhrase(detokenize(tokens.split(' '), languages.target), languages.target),
    );
  }

  /**
   * The derivations that `decode` finds under guard. The user's terms overrule it. A negation may at first pass to the
   * next phrase, as when `could` gives `impossible` and `not` gives `de`. If that loses it, each phrase must keep its own.
   */
  search(
    line: SourceLine,
    forced: ForcedSpan[],
    decode: (guard: Guard) => Derivation[],
    tokensOf: (option: number) => string[],
  ): Derivation[] {
    const wholes = wholesOf(findFacts(line.text, this.languages), line).filter(
      ({ start, end }) => !forced.some((term) => term.start < end && term.end > start),
    );
    const negations = wholes.filter(({ facts }) => facts.every(({ kind }) => kind === 'negation'));
    const others = wholes.filter((whole) => !negations.includes(whole));
    const isCarried = (negation: Whole, { options, starts, ends }: Derivation): boolean => {
      const near = [...options.keys()].filter((at) => touches(negation, starts[at], ends[at]));
      const phrases = near.map((at) => ({
        isOwn: starts[at] < negation.end && ends[at] > negation.start,
        source: this.readSource(line.tokens.slice(starts[at], ends[at]).join(' ')),
        target: this.readTarget(tokensOf(options[at]).join(' ')),
      }));
      return carriesNegation(phrases);
    };
    const derivations = decode(this.guardOf(line, others, negations));
    const sound = derivations.filter((derivation) => negations.every((negation) => isCarried(negation, derivation)));
    return sound[0] === derivations[0] ? sound : decode(this.guardOf(line, wholes, []));
  }

  /** The phrases at and beside the `loose` negations may be negative or not. */
  private guardOf(line: SourceLine, wholes: Whole[], loose: Whole[]): Guard {
    const wholeAt = new Array<Whole | undefined>(line.tokens.length);
    for (const whole of wholes) wholeAt.fill(whole, whole.start, whole.end);
    return {
      endOfWhole: (start) => wholeAt[start]?.end ?? start + 1,
      isInsideWhole: (at) => (wholeAt[at]?.start ?? at) < at,
      wordsFor: (start) => wholeAt[start] && this.write(wholeAt[start], line),
      testFor: (start, end) => {
        const facts: Fact[] = [];
        for (let at = start; at < end; at = wholeAt[at]?.end ?? at + 1) {
          const whole = wholeAt[at];
          if (whole) facts.push(...whole.facts);
        }
        const isLoose = loose.some((negation) => touches(negation, start, end));
        const source = (): PhraseFacts => this.readSource(line.tokens.slice(start, end).join(' '));
        return {
          isLocal: isLoose || facts.length > 0,
          allows: (words, from, to) => {
            if (facts.length === 0 && this.arePlain(words, from, to)) return true;
            const target = this.readTarget(this.spell(words, from, to));
            return keepsFacts(facts, source, target) && (isLoose || keepsPolarity(facts, source, target));
          },
        };
      },
    };
  }

  private write({ start, end, facts }: Whole, { text, spans }: SourceLine): string[] {
    const span = { start: spans[start].start, end: spans[end - 1].end };
    const typed = text.slice(span.start, span.end);
    if (/^\d+\.\d\d?$/.test(typed) && keepsDecimalPoints(this.vocabulary)) return [typed];
    return writeFacts(text, span, facts, this.languages.target).split(/ +/);
  }

  private spell(words: Int32Array, from: number, to: number): string {
    let tokens = '';
    for (let at = from; at < to; at++) tokens += (at > from ? ' ' : '') + this.vocabulary.wordOf(words[at]);
    return tokens;
  }

  private arePlain(words: Int32Array, from: number, to: number): boolean {
    for (let at = from; at < to; at++) {
      const word = words[at];
      if (this.wordKinds[word] === UNSEEN) {
        this.wordKinds[word] = statesNothing(this.vocabulary.wordOf(word), this.languages.target) ? PLAIN : TELLING;
      }
      if (this.wordKinds[word] === TELLING) return false;
    }
    return true;
  }
}
