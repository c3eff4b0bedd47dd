import { hasWords, type Segment } from '../../text/segments/segment.js';
import { accessKey } from './access-key.js';
import { addresses } from './addresses.js';
import { branches } from './branches.js';
import { capital } from './capital.js';
import { characters } from './characters.js';
import { directives } from './directives.js';
import { doubledWords } from './doubled-words.js';
import { finalPunctuation } from './final-punctuation.js';
import { glossary } from './glossary.js';
import { identifiers } from './identifiers.js';
import { length } from './length.js';
import { maxLength } from './max-length.js';
import { negation } from './negation.js';
import { newlines } from './newlines.js';
import { pairedMarks } from './paired-marks.js';
import { placeholders } from './placeholders.js';
import { quantities } from './quantities.js';
import { readingSpeed } from './reading-speed.js';
import { type Breach, error, type Rule, type RuleContext } from './rule.js';
import { spaces } from './spaces.js';
import { tags } from './tags.js';
import { untranslated } from './untranslated.js';

/** The rules that can find an error. */
export const GATE: readonly Rule[] = [
  directives,
  placeholders,
  tags,
  branches,
  newlines,
  quantities,
  negation,
  addresses,
  glossary,
  characters,
  length,
  maxLength,
];

export const RULES: readonly Rule[] = [
  ...GATE,
  untranslated,
  identifiers,
  accessKey,
  spaces,
  finalPunctuation,
  pairedMarks,
  doubledWords,
  capital,
  readingSpeed,
];

export interface RuleBreach extends Breach {
  kind: string;
}

export const ignores = ({ flags }: Segment, kind: string): boolean =>
  flags !== undefined && (flags.includes(`ignore-${kind}`) || flags.includes('ignore-all-checks'));

const isBlank = (segment: Segment): boolean => segment.codes.length === 0 && !hasWords(segment);

/** What `rules` find in a translation, less what the unit's flags switch off. */
export function applyRules(
  rules: readonly Rule[],
  source: Segment,
  target: Segment | undefined,
  context: RuleContext,
): RuleBreach[] {
  if (target === undefined || isBlank(target)) {
    const what = source.plural ? `the plural form ${source.plural.form} has` : 'there is';
    return isBlank(source) || ignores(source, 'empty') ? [] : [{ kind: 'empty', ...error(`${what} no translation`) }];
  }
  const breaches: RuleBreach[] = [];
  for (const { kind, check } of rules) {
    const found = check(source, target, context);
    if (found.length > 0 && !ignores(source, kind)) for (const breach of found) breaches.push({ kind, ...breach });
  }
  return breaches;
}
