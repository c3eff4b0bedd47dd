import { scriptOf } from '../language.js';
import { DOUBLE_QUOTE } from '../quotation-marks.js';
import { entriesOf, LETTER, listsOf, matchesOf, type Span, spanOf } from './lists.js';
import { findNames } from './names.js';
import { findNegations } from './negations.js';
import { findQuantities, type Quantity } from './quantities.js';
import type { Unit } from './units.js';
import { writeQuantity, writeUnit } from './write.js';

/** Something in a text that its translation must keep. */
export type Fact = Span & { typed: string } & (
    | { kind: 'quantity'; quantity: Quantity }
    | { kind: 'unit'; unit: Unit; count: number; isInchMark: boolean }
    | { kind: 'negation' | 'name' | 'identifier' | 'quote' }
  );

const BETWEEN_CLAUSES = /[.,;:!?()、。，；]/;

/** `H2`, `x86`, `3D` */
const IDENTIFIER = new RegExp(`(?<!${LETTER}|\\d)(?:[A-Za-z]+\\d|\\d+[A-Z])[A-Za-z\\d]*(?!${LETTER}|\\d)`, 'g');

/** Words that mix letters and digits, and are no amount, time or marker. */
function identifiersIn(text: string, quantities: Quantity[]): Span[] {
  const bare = quantities.filter(({ kind, unit, scale }) => kind === 'code' || (kind === 'number' && !unit && !scale));
  const starts = new Set(bare.map(({ start }) => start));
  const words = bare.length > 0 ? matchesOf(IDENTIFIER, text) : [];
  return words.filter(({ 0: word, index }) => starts.has(index + word.search(/\d/))).map(spanOf);
}

/** Many languages negate twice where others do so once, so only the first negation of a clause must be kept. */
function firstNegations(text: string, language: string): Span[] {
  return findNegations(text, language).filter(
    ({ start }, at, all) => at === 0 || BETWEEN_CLAUSES.test(text.slice(all[at - 1].end, start)),
  );
}

/** The facts of a text, in order. A name is one only where the other language has the same script. */
export function findFacts(text: string, { source, target }: { source: string; target: string }): Fact[] {
  const at = ({ start, end }: Span) => ({ start, end, typed: text.slice(start, end) });
  const facts: Fact[] = [];
  const quantities = findQuantities(text, source);
  for (const quantity of quantities) {
    if (quantity.kind === 'spelled' && quantity.isDoubtful) continue;
    facts.push({ kind: 'quantity', quantity, ...at(quantity) });
    const { unit, values } = quantity;
    if (unit)
      facts.push({ kind: 'unit', unit, count: values[0], isInchMark: /["”]/.test(text[unit.start]), ...at(unit) });
  }
  const inchMarks = new Set(facts.map(({ start }) => start));
  const quotes = matchesOf(DOUBLE_QUOTE, text)
    .map(spanOf)
    .filter(({ start }) => !inchMarks.has(start));
  const names = scriptOf(source) === scriptOf(target) ? findNames(text, source) : [];
  const negations = listsOf(target).negations ? firstNegations(text, source) : [];
  for (const [kind, spans] of [
    ['quote', quotes],
    ['name', names],
    ['identifier', identifiersIn(text, quantities)],
    ['negation', negations],
  ] as const) {
    for (const span of spans) facts.push({ kind, ...at(span) });
  }
  return facts.sort((one, other) => one.start - other.start);
}

/** A word this long is more than a negation, as a Turkish verb is. */
const LONGEST_NEGATION = 7;

function writeFact(fact: Fact, language: string): string {
  if (fact.kind === 'quantity') return writeQuantity(fact.quantity, fact.typed, language);
  if (fact.kind === 'unit') return writeUnit(fact.unit, fact.typed, fact.count, language);
  if (fact.kind !== 'negation') return fact.typed;
  const [not] = entriesOf(listsOf(language).negations);
  return not.replace('*', '') + (fact.typed.length > LONGEST_NEGATION ? ` ${fact.typed}` : '');
}

/** A stretch of text, with the facts in it written as another language writes them. */
export function writeFacts(text: string, { start, end }: Span, facts: Fact[], language: string): string {
  let written = '';
  let at = start;
  for (const fact of facts) {
    if (fact.start < at) continue;
    written += text.slice(at, fact.start) + writeFact(fact, language);
    at = fact.end;
  }
  return written + text.slice(at, end);
}
