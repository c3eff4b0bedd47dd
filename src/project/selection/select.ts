import { join } from 'node:path';
import { checkOptions, listOf, oneOf, PATH, required } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import { parseDecimal } from '../../core/numbers.js';
import { rangesOf } from '../../core/threads/pool.js';
import type { Pair } from '../../formats/types.js';
import { type WrittenCorpus, writeCorpus } from '../../formats/write-corpus.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import { counted } from '../database/add-corpus.js';
import { DATABASE_FILE, type Project, type Side, withProject } from '../database/project.js';
import { selectDocuments } from '../database/select.js';
import { type TrainingCorpus, trainingCorpus } from '../training/corpus.js';
import { untrainedCorpora } from '../training/plan.js';
import { fitsOtherSide, type LikeOptions, type Reading, readLikeText } from './like-text.js';
import { rankSentences } from './ranking.js';
import { CRITERIA, type SelectionCriterion, scoreParts } from './text-parts.js';

export interface SelectOptions extends LikeOptions {
  /** A number of pairs, or a percentage such as `10%`. */
  top: number | string;
  /** A name ending in .jsonl, .tsv or .tmx, or a stem. `-` is JSON Lines on standard output. */
  out: string;
  /** Defaults to all four. */
  by?: SelectionCriterion[];
  /** The side that `like` is in. Defaults to the source. */
  side?: Side;
  /** Writes the chosen pairs in the order of the corpus, so that documents stay together. Otherwise the best come first. */
  keepOrder?: boolean;
}

export interface SelectSummary extends WrittenCorpus {
  /** How many training pairs there were to choose from. */
  candidates: number;
  /** Where the chosen pairs come from, the largest share first. */
  labels: { label: string; pairs: number }[];
}

const PAGE_SIZE = 2000;

function countFor(top: number | string): (candidates: number) => number {
  const text = String(top).trim();
  const isShare = text.endsWith('%');
  const value = parseDecimal(isShare ? text.slice(0, -1).trim() : text);
  if (!(value > 0 && (isShare ? value <= 100 : /^\d+$/.test(text)))) {
    throw new UsageError(`--top must be a whole number of pairs or a percentage such as 10%, not "${top}"`);
  }
  return (candidates) => (isShare ? Math.max(1, Math.round((candidates * value) / 100)) : value);
}

function checkLanguage(corpus: TrainingCorpus, lines: string[], side: Side, file: string): void {
  const other = side === 'source' ? 'target' : 'source';
  const readingBy = (by: Side): Reading => {
    const reader = new SourceReader(corpus[by]);
    return {
      text: joinWords(lines.slice(0, PAGE_SIZE).map((line) => reader.read(line))),
      corpus: corpus[by].sentences.values,
    };
  };
  if (fitsOtherSide(readingBy(side), readingBy(other))) {
    throw new InputError(`it reads like the project's ${other} language; use --side ${other}`, { file });
  }
}

function* pairsOf(project: Project, corpus: TrainingCorpus, chosen: Int32Array): Generator<Pair[]> {
  const documents = new Map(selectDocuments(project).map((document) => [document.id, document]));
  const segment = project.db.prepare('SELECT line, source, target FROM segments WHERE id = ?');
  for (const { start, end } of rangesOf(chosen.length, PAGE_SIZE)) {
    yield Array.from(chosen.subarray(start, end), (sentence) => {
      const document = documents.get(corpus.documents.ids[corpus.documentOfSentence[sentence]]);
      const text = segment.get(corpus.segmentOfSentence[sentence]) as Pick<Pair, 'line' | 'source' | 'target'>;
      return { ...text, file: project.folder, document: document?.name, genre: document?.genre ?? undefined };
    });
  }
}

function labelCounts({ documents, documentOfSentence }: TrainingCorpus, chosen: Int32Array): SelectSummary['labels'] {
  const counts = documents.labels.map((label) => ({ label, pairs: 0 }));
  for (const sentence of chosen) counts[documents.labelOf[documentOfSentence[sentence]]].pairs++;
  return counts.filter(({ pairs }) => pairs > 0).sort((one, other) => other.pairs - one.pairs);
}

/** Writes the training pairs that are most like a text, as they were imported. */
export async function selectPairs(folder: string, options: SelectOptions): Promise<SelectSummary> {
  checkOptions(options, {
    out: required(PATH),
    like: required(PATH),
    by: listOf(oneOf(Object.keys(CRITERIA))),
    side: oneOf(['source', 'target']),
  });
  const { by = Object.keys(CRITERIA) as SelectionCriterion[], side = 'source', reporter } = options;
  const countOf = countFor(options.top);
  return withProject(folder, {}, async (project) => {
    const { source: from, target: to } = project.languages;
    const { passages, files } = await readLikeText(side, { ...options, from, to, tokenized: project.tokenized });
    // One transaction shows one state of the text, whatever a writer does meanwhile.
    project.db.exec('BEGIN');
    if (untrainedCorpora(project).length > 0) {
      reporter?.warn('the text has changed since the last training; run "genrewise train" to select from all of it');
    }
    const corpus = await trainingCorpus(project, options);
    checkLanguage(corpus, passages.flat(), side, options.like);
    const parts = await scoreParts(project, corpus, passages, { ...options, by, side });
    const candidates = corpus.documentOfSentence.length;
    const count = countOf(candidates);
    if (count > candidates) reporter?.warn(`the project has only ${counted(candidates, 'training pair')}`);
    const chosen = rankSentences(corpus[side].sentences, parts, count, by.includes('novelty') ? CRITERIA.novelty : 0);
    if (options.keepOrder) chosen.sort();
    const inputs = [join(folder, DATABASE_FILE), ...files];
    const written = await writeCorpus(options.out, pairsOf(project, corpus, chosen), { from, to, inputs, reporter });
    project.db.exec('COMMIT');
    const labels = labelCounts(corpus, chosen);
    const origins = labels
      .slice(0, 5)
      .map(({ label, pairs }) => `${label} ${Math.round((100 * pairs) / chosen.length)}%`);
    reporter?.note(
      `Selected ${counted(chosen.length, 'pair')} of ${candidates.toLocaleString('en')}: ${origins.join(', ')}`,
    );
    return { ...written, candidates, labels };
  });
}
