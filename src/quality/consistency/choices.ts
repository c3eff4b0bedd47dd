import { groupBy } from '../../core/collections.js';
import { sumBy } from '../../core/numbers.js';
import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { splitByCompanion } from './companions.js';
import {
  type Counterpart,
  CounterpartSearch,
  isInShortPiece,
  nearestInLine,
  proportionalPlace,
  SEARCH_REACH,
} from './counterpart.js';
import { isSameWord } from './same-word.js';
import type { Word } from './words.js';

/** One way in which a document renders a word. */
export interface Choice {
  uses: Counterpart[];
  confidence: number;
}

/** Later choices gather only their own lemma, which keeps time linear for a very common word. */
const COMPARED_CHOICES = 12;
const COMPARED_FORMS = 4;
/** A link this sure ends the search for a better counterpart. */
const SURE = 0.9;
const LEAST_USE_CONFIDENCE = 0.15;
const LEAST_MAIN_CONFIDENCE = 0.3;
/** A reviewer will put up with more doubt about a noun, and about a word that is otherwise rendered steadily. */
const LEAST_VARIANT_CONFIDENCE = { noun: { steady: 0.12, unsteady: 0.3 }, other: { steady: 0.4, unsteady: 0.85 } };

/** The chance that at least one use is right, allowing for errors that repeat. */
const jointConfidence = (uses: Counterpart[]): number =>
  Math.max(
    uses.reduce((best, { confidence }) => Math.max(best, confidence), 0),
    1 - uses.reduce((doubt, { confidence }) => doubt * (1 - confidence), 1) ** 0.7,
  );

const choiceOf = (uses: Counterpart[]): Choice => ({ uses, confidence: jointConfidence(uses) });

/** Groups uses whose counterparts are the same word. */
function gather({ target }: AlignedText, uses: Counterpart[]): Counterpart[][] {
  const byLemma = [...groupBy(uses, ({ token }) => target.wordAt(token).lemma).values()];
  // Short forms go first, so that a plain word gathers its compounds.
  const lengthOf = ([{ token }]: Counterpart[]): number => target.wordAt(token).stem.length;
  byLemma.sort((first, second) => lengthOf(first) - lengthOf(second));
  const groups: Counterpart[][] = [];
  for (const members of byLemma) {
    const word = target.wordAt(members[0].token);
    const group = groups.slice(0, COMPARED_CHOICES).find(([{ token }]) => isSameWord(word, target.wordAt(token)));
    if (group) for (const member of members) group.push(member);
    else groups.push(members);
  }
  return groups;
}

/** The target lemmas that recur beside the occurrences `tokens`, each with the Dice coefficient of the two. */
function companyOf(text: AlignedText, tokens: number[]): Map<number, number> {
  const near = new Set<number>();
  const counts = new Map<number, { count: number; token: number; from: number }>();
  for (const from of tokens) {
    const { targetStart, targetEnd } = text.pieceOf(from);
    const centre = proportionalPlace(text, from);
    const end = Math.min(targetEnd, centre + SEARCH_REACH);
    for (let token = Math.max(targetStart, centre - SEARCH_REACH); token < end; token++) {
      if (!text.target.wordAt(token).isContent || near.has(token)) continue;
      const { lemma } = text.target.wordAt(token);
      const seen = counts.get(lemma);
      if (seen?.from === from) continue;
      near.add(token);
      counts.set(lemma, { count: (seen?.count ?? 0) + 1, token, from });
    }
  }
  const company = new Map<number, number>();
  for (const [lemma, { count, token }] of counts) {
    if (count > 1) company.set(lemma, (2 * count) / (tokens.length + text.target.frequency(token)));
  }
  return company;
}

/** The uses of the rendering with the most evidence. No two of them share a counterpart. */
function mainUses(text: AlignedText, tokens: number[]): Counterpart[] {
  let company: Map<number, number> | undefined;
  const uses = tokens.map((from) => {
    const linked = text.targetOf[from];
    const link = linked === NO_TOKEN ? undefined : new CounterpartSearch(text, from).weigh(linked);
    if (link && link.confidence >= SURE) return link;
    company ??= companyOf(text, tokens);
    return new CounterpartSearch(text, from, { company }).best();
  });
  const credible = uses.filter(({ confidence }) => confidence >= LEAST_USE_CONFIDENCE);
  credible.sort((first, second) => second.confidence - first.confidence);
  const distinct = [...groupBy(credible, ({ token }) => token).values()].map(([surest]) => surest);
  const weightOf = (group: Counterpart[]): number => sumBy(group, ({ confidence }) => confidence);
  return gather(text, distinct).reduce((best, group) => (weightOf(group) > weightOf(best) ? group : best), []);
}

/** How much a word looks like a noun, by its occurrences and their counterparts. */
export function nounLikeness({ source, target }: AlignedText, uses: Counterpart[]): number {
  const total = sumBy(uses, ({ from, token }) => {
    const [inSource, inTarget] = [source.nounLikeness(from), target.nounLikeness(token)];
    if (target.list.capitalizesNouns) return inTarget;
    return source.list.capitalizesNouns ? inSource : Math.max(inSource, inTarget);
  });
  return total / uses.length;
}

/** Whether the token `to` renders a word that stands well away from `from`. */
function servesAnother(text: AlignedText, from: number, to: number, isExact: boolean): boolean {
  const rival = text.sourceOf[to];
  if (rival === NO_TOKEN || Math.abs(rival - from) <= 2 || !text.source.wordAt(rival).isContent) return false;
  return !isExact || text.support(rival, to) > 0;
}

/** `uses` moved to `word`, if it stands close to every one of them. Then it is the common part of one rendering. */
function besideAll({ target }: AlignedText, uses: Counterpart[], word: Word): Counterpart[] | undefined {
  const moved = uses.flatMap((use) => {
    const distance = [-1, 1, -2, 2].find((step) => target.neighbour(use.token, step)?.lemma === word.lemma);
    return distance === undefined ? [] : [{ ...use, token: use.token + distance }];
  });
  return moved.length === uses.length ? moved : undefined;
}

/**
 * How the occurrences `tokens` of one word are rendered, the main choice first. An occurrence differs only if the main
 * choice is nowhere near it, whatever the links say. One with no credible counterpart is left out.
 */
export function choicesFor(text: AlignedText, tokens: number[]): Choice[] {
  const uses = mainUses(text, tokens);
  if (uses.length === 0) return [];
  const isSettled = uses.length === tokens.length;
  const choices = isSettled ? [choiceOf(uses)] : withVariants(text, tokens, uses);
  if ((choices.at(0)?.confidence ?? 0) < LEAST_MAIN_CONFIDENCE) return [];
  const split = choices.length === 1 && splitByCompanion(text, choices[0].uses);
  return split ? [split[0], ...gather(text, split[1])].map(choiceOf) : choices;
}

/** Completes `uses` of the main choice, and finds the variants in the other occurrences. */
function withVariants(text: AlignedText, tokens: number[], uses: Counterpart[]): Choice[] {
  const taken = new Set(uses.map(({ token }) => token));
  const settled = new Set(uses.map(({ from }) => from));
  const forms = [...new Set(uses.map(({ token }) => text.target.wordAt(token)))].slice(0, COMPARED_FORMS);
  const isMain = (word: Word): boolean => forms.some((form) => isSameWord(word, form));
  const open = tokens.filter((from) => {
    if (settled.has(from)) return false;
    const token = nearestInLine(text, from, (to) => {
      const word = text.target.wordAt(to);
      if (!(word.isContent || forms.includes(word)) || taken.has(to) || !isMain(word)) return false;
      return !servesAnother(
        text,
        from,
        to,
        forms.some(({ lemma }) => lemma === word.lemma),
      );
    });
    if (token === NO_TOKEN) return true;
    taken.add(token);
    uses.push({ from, token, confidence: 0.5 });
    return false;
  });
  const main = choiceOf(uses);
  if (main.confidence < LEAST_MAIN_CONFIDENCE) return [main];

  const expectation = { nounLikeness: nounLikeness(text, uses) };
  const others = open.flatMap((from) => {
    const counterpart = new CounterpartSearch(text, from, expectation).bestUnclaimed(taken);
    if (counterpart.token === NO_TOKEN || isMain(text.target.wordAt(counterpart.token))) return [];
    taken.add(counterpart.token);
    return [counterpart];
  });
  const isNoun = expectation.nounLikeness >= 0.5 || open.every((from) => isInShortPiece(text, from));
  const isSteady = uses.length >= 2 * open.length || (main.confidence >= SURE && uses.length >= open.length);
  const least = LEAST_VARIANT_CONFIDENCE[isNoun ? 'noun' : 'other'][isSteady ? 'steady' : 'unsteady'];
  const variants = gather(text, others).map(choiceOf);
  for (const variant of variants.slice(0, COMPARED_FORMS)) {
    const shared = variant.confidence >= SURE && besideAll(text, uses, text.target.wordAt(variant.uses[0].token));
    if (shared) return [{ uses: [...shared, ...variant.uses], confidence: variant.confidence }];
  }
  const credible = variants.filter(({ confidence }) => confidence >= least);
  const claimed =
    credible.length === 0
      ? []
      : uses.filter(({ from, token }) => isInShortPiece(text, from) && text.cooccurrence.belongsToAnother(from, token));
  return 2 * claimed.length > uses.length ? credible : [main, ...credible];
}
