// Whether a few words render a few others. Unlike `compare.ts` this is strict, since a decoder has other choices.
import { DOUBLE_QUOTE } from '../quotation-marks.js';
import { tokenRulesFor } from '../token-rules.js';
import type { Fact } from './facts.js';
import { folded } from './lists.js';
import { findNegations, isNegative, mayNegate } from './negations.js';
import { hintsAt } from './number-words.js';
import { findQuantities, type Quantity } from './quantities.js';
import { findUnits, isDuration, isSameUnit, type Unit } from './units.js';

/** What a phrase states, out of context. */
export interface PhraseFacts {
  text: string;
  language: string;
  quantities: Quantity[];
  hasNegation: boolean;
  quotes: number;
}

export const readPhrase = (text: string, language: string): PhraseFacts => ({
  text,
  language,
  quantities: findQuantities(text, language),
  hasNegation: findNegations(text, language).length > 0,
  quotes: text.match(DOUBLE_QUOTE)?.length ?? 0,
});

const isFirm = ({ kind, isDoubtful }: Quantity): boolean => kind !== 'spelled' || !isDoubtful;

export const statesNothing = (word: string, language: string): boolean =>
  word.search(DOUBLE_QUOTE) < 0 &&
  !findQuantities(word, language).some(isFirm) &&
  findNegations(word, language).length === 0;

const isHinted = ({ values }: Quantity, { text, language }: PhraseFacts): boolean =>
  values.length === 1 && hintsAt(values[0], folded(text), language);

function renders(
  rendered: Quantity,
  target: PhraseFacts,
  { kind, values, isDoubtful }: Quantity,
  typed: string,
): boolean {
  const words = target.text.slice(rendered.start, rendered.end);
  if (kind === 'code') return words === typed;
  if (kind === 'time' && isDoubtful && values[1] === 0 && `${rendered.values}` === `${values[0]}`) return true;
  if (kind === 'ordinal' && rendered.kind === 'number' && !tokenRulesFor(target.language).hasDottedOrdinals) {
    // `May 3` will do, but not a bare `3`, nor one with the dot of the source.
    if (words === target.text || target.text[rendered.end] === '.') return false;
  }
  return (
    (kind === 'time') === (rendered.kind === 'time') && rendered.kind !== 'code' && `${rendered.values}` === `${values}`
  );
}

function keepsQuantities(facts: Fact[], source: () => PhraseFacts, target: PhraseFacts): boolean {
  const left = new Set(target.quantities);
  for (const fact of facts) {
    if (fact.kind !== 'quantity') continue;
    const { quantity, typed } = fact;
    const rendered = target.quantities.find((other) => left.has(other) && renders(other, target, quantity, typed));
    const isWord = quantity.kind === 'spelled' || (quantity.kind === 'ordinal' && !/\d/.test(target.text));
    if (rendered) left.delete(rendered);
    else if (!isWord || !isHinted(quantity, target)) return false;
  }
  // `beide` may become `two`, and the first part of `dreißigjährig` may become `30`.
  const isImplied = (added: Quantity): boolean =>
    !facts.some(({ kind }) => kind === 'quantity') &&
    (isHinted(added, source()) || source().quantities.some(({ values }) => `${values}` === `${added.values}`));
  return [...left].every((added) => !isFirm(added) || isImplied(added));
}

function keepsUnits(facts: Fact[], source: () => PhraseFacts, target: PhraseFacts): boolean {
  const units = facts.flatMap((fact) => (fact.kind === 'unit' ? [fact.unit] : []));
  const isAmong = (all: Unit[], unit: Unit): boolean => all.some((other) => isSameUnit(unit, other));
  const unitsOf = ({ text, language }: PhraseFacts): Unit[] => findUnits(text, language);
  const rendered = units.length > 0 ? unitsOf(target) : [];
  const isKept = (unit: Unit): boolean => isAmong(rendered, unit) || (isDuration(unit) && rendered.length === 0);
  const isAdded = ({ unit }: Quantity): boolean =>
    unit !== undefined && !isDuration(unit) && !isAmong(units, unit) && !isAmong(unitsOf(source()), unit);
  return units.every(isKept) && !target.quantities.some(isAdded);
}

const negates = ({ text, language, hasNegation }: PhraseFacts): boolean => hasNegation || isNegative(text, language);
const mayBeNegative = ({ text, language }: PhraseFacts): boolean => mayNegate(text, language);

export function keepsPolarity(facts: Fact[], source: () => PhraseFacts, target: PhraseFacts): boolean {
  if (facts.some(({ kind }) => kind === 'negation')) return negates(target);
  return !target.hasNegation || mayBeNegative(source());
}

/** Whether the phrases that cover a negation (`isOwn`) or stand beside it render it, and only once. */
export function carriesNegation(phrases: { isOwn: boolean; source: PhraseFacts; target: PhraseFacts }[]): boolean {
  const carriers = phrases.filter(({ isOwn, source, target }) => negates(target) && (isOwn || !mayBeNegative(source)));
  return carriers.length > 0 && carriers.filter(({ target }) => target.hasNegation).length <= 1;
}

/** A name may change its ending. */
const hasName = (name: string, text: string): boolean =>
  name.split(' ').every((word) => text.includes(word.slice(0, Math.max(5, word.length - 3))));

/** Whether `target` states the facts of a source phrase and no others, negations apart. */
export function keepsFacts(facts: Fact[], source: () => PhraseFacts, target: PhraseFacts): boolean {
  return (
    (facts.filter(({ kind }) => kind === 'quote').length + target.quotes) % 2 === 0 &&
    facts.every(({ kind, typed }) => kind !== 'name' || hasName(typed, target.text)) &&
    facts.every(({ kind, typed }) => kind !== 'identifier' || target.text.includes(typed)) &&
    keepsQuantities(facts, source, target) &&
    keepsUnits(facts, source, target)
  );
}
