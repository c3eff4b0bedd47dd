import { groupBy } from '../../core/collections.js';
import type { Decision } from '../../formats/decisions.js';
import type { FileFault } from '../../formats/resources/file.js';
import { isPluralCategory, pluralCategories } from '../../text/segments/plurals.js';
import { type Segment, writeContent } from '../../text/segments/segment.js';
import { applyRules, RULES, type RuleBreach } from '../rules/list.js';
import { error, type RuleContext, warning } from '../rules/rule.js';
import type { CheckedSegment, Finding } from './types.js';

export function findingAt(segments: CheckedSegment[], at: number, breach: RuleBreach): Finding {
  const { source, target, file, line: fileLine } = segments[at];
  const { kind, severity, message, quoted } = breach;
  const texts = { source: writeContent(source.content), target: writeContent(target?.content ?? []) };
  return { kind, severity, line: at + 1, message, file, fileLine, key: source.key, ...texts, quoted };
}

/** For each form of a plural message, the sources of all its forms. */
function pluralFormsOf(segments: CheckedSegment[]): Map<Segment, Segment[]> {
  const plurals = segments.filter(({ source }) => source.plural);
  const messages = groupBy(plurals, ({ source, line }) => source.key ?? line).values();
  const forms = [...messages].map((own) => own.map(({ source }) => source));
  return new Map(forms.flatMap((own) => own.map((source) => [source, own])));
}

/** Where a file names its plural forms by category, it has those that whole numbers take in its language. */
function missingForms(forms: Segment[], language: string): RuleBreach[] {
  const names = forms.map(({ plural }) => plural?.form ?? '');
  if (!names.every(isPluralCategory)) return [];
  return pluralCategories(language)
    .filter(({ form, count }) => count < 1e6 && !names.includes(form))
    .map(({ form }) => ({ kind: 'plural', ...error(`the plural form “${form}” is missing`) }));
}

export function ruleFindings(segments: CheckedSegment[], context: RuleContext): Finding[] {
  const plurals = pluralFormsOf(segments);
  return segments.flatMap(({ source, target }, at) => {
    if (source.state === 'locked') return [];
    const forms = plurals.get(source);
    const pluralSource = forms?.findLast(({ plural }) => plural?.count !== 1);
    const breaches = applyRules(RULES, source, target, forms ? { ...context, pluralSource } : context);
    if (target && forms?.[0] === source) breaches.push(...missingForms(forms, context.to));
    if (target && source.state === 'fuzzy') breaches.push({ kind: 'fuzzy', ...warning('is marked as fuzzy') });
    return breaches.map((breach) => findingAt(segments, at, breach));
  });
}

/** `faults` are in the order of their lines. */
export function faultFindings(segments: CheckedSegment[], faults: FileFault[], file: string): Finding[] {
  let at = 0;
  return faults.map(({ kind, isFatal, line, message }) => {
    while (at < segments.length - 1 && segments[at].line < line) at++;
    return { kind, severity: isFatal ? 'error' : 'warning', line: at + 1, message, file, fileLine: line };
  });
}

export const dismissalOf = ({ kind, source = '', target = '' }: Finding): Decision => ({
  kind,
  source,
  translation: target,
});
