import { checkLists, checkOptions, NAME, required } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, type Reporter, silentReporter } from '../../core/options.js';
import type { Decision } from '../../formats/decisions.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import type { AlignerModel } from '../../models/alignment/aligner.js';
import { MAX_ALIGNED_LENGTH } from '../../models/alignment/word-types.js';
import { Review } from '../review/review.js';
import type { TextPair } from '../terms/extract.js';
import { TermMatcher } from '../terms/matcher.js';
import { checkAddress } from './address-findings.js';
import { alignTranslations } from './aligned-text.js';
import { ambiguousLines, isKeywordList } from './contexts.js';
import { checkGlossary } from './glossary-findings.js';
import { type DocumentLines, documentsOf, measuresOf } from './measures.js';
import { MemoryCheck } from './memory-findings.js';
import { beyondSegments, checkSegments, repeatedSegments } from './segment-findings.js';
import { checkSharedTranslations } from './shared-findings.js';
import { checkTerms } from './term-findings.js';
import { termsOf } from './terms.js';
import type { ConsistencyResult, SystemConsistency, TranslatedText } from './types.js';
import { TokenText, WordList } from './words.js';

export interface MeasureConsistencyOptions extends CommonOptions {
  from: string;
  to: string;
  /** A model of the same language pair, which helps to align a short text. */
  aligner?: AlignerModel;
  glossary?: readonly GlossaryEntry[];
  /** Earlier translations, which the text should agree with. */
  memory?: readonly TextPair[];
  /** Of earlier reviews. */
  decisions?: readonly Decision[];
}

/** In UTF-16 units, for the source and for each translation: about ten million words. */
const MAX_TEXT_LENGTH = 2 ** 26;
/** How many other translations are consulted to rank a finding. */
const CONSULTED_SYSTEMS = 8;

function checkShapes({ source, marks, systems }: TranslatedText): void {
  checkLists({ source, systems });
  if (systems.length === 0) throw new UsageError('there is no translation to check');
  if (marks && marks.length !== source.length) {
    throw new InputError(`the source has ${source.length} lines, but there are ${marks.length} document marks`);
  }
  for (const { name, lines } of [{ name: 'the source', lines: source }, ...systems]) {
    if (lines.length !== source.length) {
      throw new InputError(`the source has ${source.length} lines, but ${name} has ${lines.length}`);
    }
    if (sumBy(lines, (line) => line.length) > MAX_TEXT_LENGTH) {
      throw new InputError(`${name} has more than ${MAX_TEXT_LENGTH} characters; check it in parts`);
    }
  }
}

/** The documents, without lines so long that the two sides cannot be kept in step. */
function checkableDocuments(source: TokenText, { marks }: TranslatedText, reporter: Reporter): DocumentLines[] {
  const fits = (line: number): boolean => source.lineStarts[line + 1] - source.lineStarts[line] <= MAX_ALIGNED_LENGTH;
  const tooLong = [...source.lines.keys()].filter((line) => !fits(line));
  if (tooLong.length > 0) {
    const which = `${tooLong.length}, from line ${tooLong[0] + 1}`;
    reporter.warn(`lines of over ${MAX_ALIGNED_LENGTH} tokens are not checked (${which}); split them into paragraphs`);
  }
  return documentsOf(source.lines.length, marks).map((document) => ({
    ...document,
    lines: document.lines.filter(fits),
  }));
}

/** Finds what each document of the source repeats, and how each translation renders it. */
export async function measureConsistency(
  input: TranslatedText,
  options: MeasureConsistencyOptions,
): Promise<ConsistencyResult> {
  checkOptions(options, { from: required(NAME), to: required(NAME) });
  checkShapes(input);
  const { from, to, reporter = silentReporter } = options;
  const [sourceWords, targetWords] = [new WordList(from, 'source'), new WordList(to, 'target')];
  const review = new Review(options.decisions ?? [], { from, to });
  const enforced = review.enforcedWith(options.glossary);
  const glossary = enforced.length > 0 && new TermMatcher(enforced, { from, to });
  const memory = options.memory && new MemoryCheck(options.memory, { from, to });
  const source = new TokenText(input.source, sourceWords);
  const targets = input.systems.map(({ lines }) => new TokenText(lines, targetWords));
  const aligned = await alignTranslations(source, targets, { ...options, reporter });
  const documents = checkableDocuments(source, input, reporter).map((document) => {
    const ambiguous = ambiguousLines(source, document.lines, input.labels);
    const terms = termsOf(
      source,
      document.lines.filter((line) => !ambiguous.has(line) && !isKeywordList(source.lines[line])),
    );
    return { ...document, terms, segments: repeatedSegments(source, document, input.labels) };
  });

  const systems = aligned.map((text, index): SystemConsistency => {
    const others = aligned.filter((other) => other !== text).slice(0, CONSULTED_SYSTEMS);
    const checked = documents.map(({ id, terms }) => checkTerms(text, others, id, terms));
    const isOpen = (line: number): boolean =>
      !review.settles({ kind: 'glossary', source: source.lines[line], translation: text.target.lines[line] });
    const all = documents.flatMap((document, at) => [
      ...(glossary ? checkGlossary(text, { ...document, lines: document.lines.filter(isOpen) }, glossary) : []),
      ...(memory?.findingsIn(text, document) ?? []),
      ...checkSegments(text, document.id, document.segments),
      ...checkSharedTranslations(text, document),
      ...checkAddress(text, document),
      ...beyondSegments(checked[at].findings, document.segments),
    ]);
    const findings = all.filter((finding) => finding.kind === 'glossary' || !review.settles(finding));
    findings.sort((first, second) => second.priority - first.priority);
    const measures = measuresOf(
      documents,
      checked.map(({ items }) => items),
    );
    return { name: input.systems[index].name, ...measures, findings };
  });
  if (systems.every(({ items }) => items === 0))
    reporter.warn('no translated term is repeated within a document, so there is no score');
  return { systems };
}
