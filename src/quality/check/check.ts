import { checkOptions, listOf, NAME, oneOf, PATH, required } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { readDecisions } from '../../formats/decisions.js';
import { type GlossaryEntry, readTermBase, wordsKnownFrom } from '../../formats/glossary.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { Review } from '../review/review.js';
import { ignores, RULES } from '../rules/list.js';
import { TermMatcher } from '../terms/matcher.js';
import { dismissalOf, faultFindings, ruleFindings } from './findings.js';
import { readChecked } from './read.js';
import type { CheckedSegment, CheckResult } from './types.js';

export interface CheckOptions extends CommonOptions {
  from: string;
  to: string;
  /** A term base. */
  glossary?: string;
  /** The file that a report page saved. */
  decisions?: string;
  /** Kinds of finding to leave out. `consistency` stands for all those that compare segments, and saves their time. */
  ignore?: string[];
  /** Where to write the page. */
  report?: string;
}

const KINDS = [
  ...RULES.map(({ kind }) => kind),
  'empty',
  'fuzzy',
  'header',
  'duplicate',
  'consistency',
  'term',
  'segment',
  'shared',
  'address',
];

async function glossaryFor(segments: CheckedSegment[], options: CheckOptions): Promise<GlossaryEntry[]> {
  if (options.glossary === undefined) return [];
  return readTermBase(options.glossary, options, {
    source: wordsKnownFrom(segments.map(({ source }) => source.text)),
    target: wordsKnownFrom(segments.map(({ target }) => target?.text ?? '')),
  });
}

/** Applies the rules to a bilingual file, or to a source file and its `translation`, and compares its segments. */
export async function checkDelivery(
  file: string,
  translation: string | undefined,
  options: CheckOptions,
): Promise<CheckResult> {
  checkOptions(options, {
    from: required(NAME),
    to: required(NAME),
    glossary: PATH,
    decisions: PATH,
    ignore: listOf(oneOf(KINDS), 0),
  });
  const { from, to, ignore = [], report, threads } = options;
  if (report !== undefined) {
    const inputs = translation === undefined ? await corpusFiles(file, options) : [file, translation];
    await refuseOverwrite([report], [...inputs, options.glossary, options.decisions]);
  }
  const { segments, faults } = await readChecked(file, translation, options);
  if (segments.length + faults.length === 0) throw new InputError('holds nothing to check', { file });
  const review = new Review(await readDecisions(options.decisions, options), { from, to });
  const enforced = review.enforcedWith(await glossaryFor(segments, options));
  const terms = enforced.length > 0 ? new TermMatcher(enforced, { from, to }) : undefined;
  const consistency =
    segments.length > 0 && !ignore.includes('consistency')
      ? await (await import('./consistency.js')).consistencyOf(segments, review, { threads, reporter: silentReporter })
      : undefined;
  const isWanted = (kind: string, line: number): boolean =>
    !ignore.includes(kind) && !ignores(segments[line - 1].source, kind);
  const findings = [
    ...faultFindings(segments, faults, translation ?? file).filter(({ kind }) => !ignore.includes(kind)),
    ...ruleFindings(segments, { from, to, terms }).filter(
      (finding) => isWanted(finding.kind, finding.line) && !review.settles(dismissalOf(finding)),
    ),
    ...(consistency?.findings.filter(({ kind, line }) => isWanted('consistency', line) && isWanted(kind, line)) ?? []),
  ].sort((one, other) => one.line - other.line);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const result = { findings, segments: segments.length, errors, warnings: findings.length - errors };
  if (report !== undefined) {
    const { checkPage } = await import('./page.js');
    await writeOutput(report, [checkPage(result, { file: translation ?? file, review, consistency })]);
  }
  return result;
}
