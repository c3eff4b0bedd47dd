import { type SpaceTarget, vectorScorer } from '../../backends/phrase/features/pair-vectors.js';
import { type MethodOptions, recipeOf, type VectorChoice } from '../../backends/phrase/methods.js';
import { checkOptions, listOf, NAME, PATH, required, wholeNumber } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { peek } from '../../core/peek.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { MAX_TOPICS } from '../../genre/topics/learn.js';
import type { CorpusLanguages } from '../../project/dev/sets.js';
import { fitsOtherSide, type LikeOptions, type Reading, readLikeText } from '../../project/selection/like-text.js';
import { type AtomCorpus, type AtomSide, idsOf, readAtomCorpus } from './atom-corpus.js';
import { PairFinder } from './cooccurrence.js';
import { readTableLines, tokenDecoder } from './rows.js';
import { spaceTarget, type TargetOptions } from './targets.js';

export interface AdaptTableOptions
  extends LikeOptions,
    CorpusLanguages,
    TargetOptions,
    Pick<MethodOptions, 'vectors' | 'similarity'> {
  /** The parallel text that the table was made from, raw or tokenised. */
  corpus: string[];
  /** Zipped if its name ends in `.gz`. `-` is standard output. */
  out: string;
}

export interface AdaptTableSummary {
  rows: number;
  /** The rows whose pair was not found in the corpus. */
  unfound: number;
  /** How many scores a row had before. */
  originalScores: number;
  /** The appended scores in order, each with the value that unfound pairs get. */
  scores: { name: string; neutral: number }[];
}

const MOST_REMEMBERED_TOKENS = 200_000;
const CHECKED_LINES = 2000;
/** Of the table's pairs, the shares that the corpus may lack before it is doubted, and before it is refused. */
const DOUBTFUL_SHARE = 0.2;
const FOREIGN_SHARE = 0.5;

const asProbability = (logarithm: number): number => Math.round(1e6 * Math.exp(logarithm)) / 1e6;

function phraseEncoder(side: AtomSide, decode: (token: string) => string): (tokens: string[]) => number[] {
  const known = new Map<string, number[]>();
  return (tokens) => {
    const phrase: number[] = [];
    for (const token of tokens) {
      let ids = known.get(token);
      if (!ids) {
        if (known.size === MOST_REMEMBERED_TOKENS) known.clear();
        ids = idsOf(side, decode(token));
        // A copy, since a slice would keep its whole chunk of the table in memory.
        known.set(Buffer.from(token, 'latin1').toString('latin1'), ids);
      }
      for (const id of ids) phrase.push(id);
    }
    return phrase;
  };
}

function checkLanguage({ source, target }: AtomCorpus, lines: string[], { like, from, to }: AdaptTableOptions): void {
  const readingBy = (side: AtomSide): Reading => ({
    text: Int32Array.from(lines.slice(0, CHECKED_LINES).flatMap((line) => idsOf(side, line))),
    corpus: side.sentences.values,
  });
  const reading = readingBy(source);
  if (fitsOtherSide(reading, readingBy(target))) {
    throw new InputError(`it reads like the corpus's "${to}" side, but must be in "${from}"`, { file: like });
  }
  if (reading.text.every((word) => word < 0))
    throw new InputError('none of its words occurs in the corpus', { file: like });
}

function checkCoverage(
  { rows, unfound }: AdaptTableSummary,
  table: string,
  { from, to, reporter }: AdaptTableOptions,
): void {
  const finding = `${Math.round((100 * unfound) / rows)}% of the pairs are not in the corpus`;
  const message = `${finding}; check that the table was made from it, and from ${from} to ${to}`;
  if (unfound > FOREIGN_SHARE * rows) throw new InputError(message, { file: table });
  if (unfound > DOUBTFUL_SHARE * rows) reporter?.warn(message);
}

/** The mean logarithms for a pair that was seen once, in a random sentence: as most pairs of a table were. */
function neutralScores({ documentStarts }: AtomCorpus, finder: PairFinder, scoreFound: () => Float64Array): number[] {
  const means: number[] = [];
  const documents = documentStarts.length - 1;
  for (let document = 0; document < documents; document++) {
    const share = (documentStarts[document + 1] - documentStarts[document]) / documentStarts[documents];
    finder.assume(document);
    scoreFound().forEach((score, column) => {
      means[column] = (means[column] ?? 0) + share * score;
    });
  }
  return means;
}

/** Copies a Moses phrase table, appending to each row its similarity to a text in each vector space. */
export async function adaptTable(table: string, options: AdaptTableOptions): Promise<AdaptTableSummary> {
  checkOptions(options, {
    out: required(PATH),
    corpus: required(listOf(PATH)),
    like: required(PATH),
    from: required(NAME),
    to: required(NAME),
    topics: wholeNumber(2, MAX_TOPICS),
  });
  const { corpus: paths, like, docs, out, reporter = silentReporter } = options;
  const { spaces, similarity } = recipeOf('vsm', options).vectors as VectorChoice;
  if ([table, like, docs, ...paths].filter((path) => path === '-').length > 1) {
    throw new UsageError('only one input can be standard input');
  }
  const { passages, files } = await readLikeText('source', options);
  for (const path of paths) files.push(...(await corpusFiles(path, options)));
  await refuseOverwrite([out], [table, ...files]);
  // A file that is no table is refused before the corpus is read.
  const { all: batches } = await peek(readTableLines(table), 1, (lines) => lines.length);

  const corpus = await readAtomCorpus(paths, options);
  checkLanguage(corpus, passages.flat(), options);
  const finder = new PairFinder(corpus);
  const targets: SpaceTarget[] = [];
  for (const name of spaces) targets.push(await spaceTarget(name, { corpus, finder, passages }, options));
  const scorer = vectorScorer(targets, similarity);
  const logarithms = new Float64Array(targets.length);
  const scoreFound = (): Float64Array => {
    scorer.score(finder.record, logarithms, 0, logarithms.length, finder.record);
    return logarithms;
  };
  const neutral = neutralScores(corpus, finder, scoreFound);
  const scores = scorer.names.map((name, column) => ({ name, neutral: asProbability(neutral[column]) }));

  const summary: AdaptTableSummary = { rows: 0, unfound: 0, originalScores: 0, scores };
  const [sourceOf, targetOf] = [corpus.source, corpus.target].map((side) => phraseEncoder(side, tokenDecoder(options)));
  const stage = reporter.stage('Scoring phrase pairs');
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const lines of batches) {
      let text = '';
      for (const { head, tail, row } of lines) {
        text += head;
        if (!row) continue;
        const isFound = finder.findPair(sourceOf(row.source), targetOf(row.target));
        for (const logarithm of isFound ? scoreFound() : neutral) text += ` ${asProbability(logarithm)}`;
        text += tail;
        summary.rows++;
        summary.originalScores = row.scores;
        if (!isFound) summary.unfound++;
      }
      stage.advance(lines.length);
      yield Buffer.from(text, 'latin1');
    }
    // Failing here leaves the output file as it was.
    checkCoverage(summary, table, options);
  }
  await writeOutput(out, chunks());
  stage.done();
  return summary;
}
