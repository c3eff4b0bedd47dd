import { remembered } from '../../core/collections.js';
import type { Vocabulary } from '../../core/vocabulary.js';
import type { SourceLine } from '../../models/source-line.js';
import { detokenize } from '../../text/detokenize.js';
import { type Fact, findFacts, writeFacts } from '../../text/facts/facts.js';
import { keepsFacts, type PhraseFacts, readPhrase, statesNothing } from '../../text/facts/phrases.js';
import { withoutJoiner } from '../../text/spacing.js';
import type { PairTest } from './search/option-pruning.js';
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
    const touches = fact.kind === 'unit' && fact.isInchMark && last?.end === start;
    if (last && ((start < last.end && end > last.start) || touches)) {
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

/** Bars the phrase pairs that would change a quantity, a unit, a negation or a name, or unbalance quotation marks. */
export class FactGuard {
  /** By target word: whether it can state a fact. Most pairs are cleared by this alone. */
  private readonly wordKinds: Uint8Array;
  private readonly readTarget: (tokens: string) => PhraseFacts;

  constructor(
    private readonly languages: { source: string; target: string },
    private readonly vocabulary: Vocabulary,
  ) {
    this.wordKinds = new Uint8Array(vocabulary.size);
    this.readTarget = remembered((tokens) =>
      readPhrase(detokenize(tokens.split(' '), languages.target), languages.target),
    );
  }

  /** The user's terms overrule it. */
  over(line: SourceLine, forced: ForcedSpan[]): Guard {
    const wholes = wholesOf(findFacts(line.text, this.languages), line).filter(
      ({ start, end }) => !forced.some((term) => term.start < end && term.end > start),
    );
    const wholeAt = new Array<Whole | undefined>(line.tokens.length);
    for (const whole of wholes) wholeAt.fill(whole, whole.start, whole.end);
    return {
      endOfWhole: (start) => wholeAt[start]?.end ?? start + 1,
      isInsideWhole: (at) => (wholeAt[at]?.start ?? at) < at,
      wordsFor: (start) => wholeAt[start] && this.write(wholeAt[start], line),
      testFor: (start, end) => {
        const facts: Fact[] = [];
        for (let at = start; at < end; at = wholeAt[at]?.end ?? at + 1) facts.push(...(wholeAt[at]?.facts ?? []));
        return this.testOf(facts, line.tokens, start, end);
      },
    };
  }

  private write({ start, end, facts }: Whole, { text, spans }: SourceLine): string[] {
    const typed = text.slice(spans[start].start, spans[end - 1].end);
    if (/^\d+\.\d\d?$/.test(typed) && keepsDecimalPoints(this.vocabulary)) return [typed];
    return writeFacts(text, { start: spans[start].start, end: spans[end - 1].end }, facts, this.languages.target).split(
      / +/,
    );
  }

  private testOf(facts: Fact[], tokens: string[], start: number, end: number): PairTest {
    let source: PhraseFacts | undefined;
    const readSource = (): PhraseFacts => {
      source ??= readPhrase(tokens.slice(start, end).map(withoutJoiner).join(' '), this.languages.source);
      return source;
    };
    return {
      isLocal: facts.length > 0,
      allows: (words, from, to) => {
        if (facts.length === 0 && this.arePlain(words, from, to)) return true;
        const target = Array.from(words.subarray(from, to), (word) => this.vocabulary.wordOf(word));
        return keepsFacts(facts, readSource, this.readTarget(target.join(' ')));
      },
    };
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
