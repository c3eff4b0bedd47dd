import type { Lexicon } from '../lexicon.js';
import type { ScannedLine } from '../scanned-line.js';
import { CLOSING, JOINER, OPENING } from '../spacing.js';
import type { WordType } from '../word-types.js';
import { isPersonalPronoun } from './phrases.js';
import { openClassOf } from './verbs.js';
import {
  ATTRIBUTE,
  AUXILIARY,
  BARRIER,
  closedClassOf,
  DETERMINER,
  FINITE,
  FULL_STOP,
  INFINITIVE,
  LINK,
  NOUN,
  PAUSE,
  PREPOSITION,
  PRONOUN,
  PUNCTUATION,
  QUESTION_MARK,
  RELATIVE,
  VERB,
  ZU,
} from './word-classes.js';

/** Quotations and brackets up to this many tokens may be a name or an aside inside a clause. */
const LONGEST_ENCLOSURE = 8;

function classOfMark(role: string): number {
  if (role === ',') return PAUSE;
  if (role === JOINER || role === '/') return LINK;
  if (role === '?') return BARRIER | QUESTION_MARK;
  if (role === '.') return BARRIER | FULL_STOP;
  if (role === 'number') return ATTRIBUTE;
  if (role === 'enclitic') return PRONOUN;
  return /^(?:placeholder|address|[%€$£&§°])$/.test(role) ? NOUN : BARRIER;
}

/** Gives each token of a German line its possible readings, and removes those that its neighbours rule out. */
export class GermanTagger {
  /** By type, inside a sentence and where the case says nothing. */
  private readonly readings: (number | undefined)[] = [];

  constructor(private readonly lexicon: Lexicon) {}

  tag(line: ScannedLine, tags: Int32Array): void {
    const { readings } = this;
    const { types, roles, length } = line;
    for (let at = 0; at < length; at++) {
      const type = types[at];
      if (roles[at] !== type.role) {
        tags[at] = roles[at] === JOINER ? LINK : BARRIER;
        continue;
      }
      const showsCase = line.showsOwnCase(at);
      const slot = type.id * 2 + (showsCase ? 1 : 0);
      while (readings.length <= slot) readings.push(undefined);
      readings[slot] ??= this.readingsOf(type, showsCase);
      tags[at] = readings[slot];
    }
    narrowByNeighbours(tags, length);
    markEnclosures(line, tags);
  }

  private readingsOf({ form, role, shape }: WordType, showsCase: boolean): number {
    if (role !== 'word') return /^<.*>$/.test(form) ? BARRIER : classOfMark(role);
    const lower = form.toLowerCase();
    const closed = closedClassOf(lower);
    const isCapitalized = shape !== 'lower';
    if (isCapitalized && showsCase) return closed & (PRONOUN | DETERMINER) ? closed & ~(VERB | AUXILIARY) : NOUN;
    if (closed !== 0) return closed;
    const usual = this.lexicon.truecase(lower) ?? form;
    if (usual === lower) return openClassOf(lower, this.lexicon);
    if (isCapitalized)
      return NOUN | (this.lexicon.ownCaseCount(lower) > 0 ? openClassOf(lower, this.lexicon) & FINITE : 0);
    // In lower case, a usual noun is a verb or adjective, or was typed in haste.
    return openClassOf(lower, this.lexicon) || (this.lexicon.ownCaseCount(lower) < 3 ? NOUN : 0);
  }
}

function narrowByNeighbours(tags: Int32Array, length: number): void {
  let previous = BARRIER;
  for (let at = 0; at < length; at++) {
    const tag = tags[at];
    const next = tags[at + 1];
    const isWord = !(tag & (PUNCTUATION | LINK));
    if (isWord && next & LINK) tags[at] = NOUN;
    else if (isWord && previous & LINK) tags[at] = tag & NOUN ? NOUN : ATTRIBUTE;
    else if (tag & VERB) tags[at] = narrowVerb(previous, tag, next);
    previous = tags[at];
  }
}

function narrowVerb(previous: number, tag: number, next: number): number {
  // `Speichern Sie …`
  if (tag & NOUN) return isPersonalPronoun(next) ? FINITE | INFINITIVE : NOUN;
  const precedesNoun = next & (NOUN | ATTRIBUTE);
  // `sein` is `his` or `to be`.
  if (tag & DETERMINER) return precedesNoun ? DETERMINER : INFINITIVE | AUXILIARY;
  if (previous & ZU && tag & INFINITIVE && !(next & NOUN)) return tag & ~FINITE;
  if (tag & AUXILIARY) return tag;
  if (precedesNoun && previous & (PREPOSITION | DETERMINER) && !(previous & PRONOUN)) return ATTRIBUTE;
  if (next & NOUN && tag & INFINITIVE && previous & ATTRIBUTE) return ATTRIBUTE;
  if (!(tag & ATTRIBUTE)) return tag;
  if (precedesNoun && previous & (DETERMINER | ATTRIBUTE | BARRIER)) return ATTRIBUTE;
  return previous & DETERMINER && !(previous & (RELATIVE | PRONOUN)) ? ATTRIBUTE : tag;
}

/** Makes a short quotation or aside with no verb of its own one noun, so that the clause around it stays whole. */
function markEnclosures({ roles, length }: ScannedLine, tags: Int32Array): void {
  for (let open = 0; open < length; open++) {
    if (!(tags[open] & BARRIER) || (roles[open] !== OPENING && roles[open] !== '(')) continue;
    let close = open + 1;
    while (close - open <= LONGEST_ENCLOSURE && !(tags[close] & (PUNCTUATION | FINITE))) close++;
    if (roles[close] === (roles[open] === OPENING ? CLOSING : ')')) tags.fill(NOUN, open, close + 1);
  }
}
