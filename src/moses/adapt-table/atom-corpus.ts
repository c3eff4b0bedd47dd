import { sharedCopy } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { type Rows, RowsBuilder } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { readCorpus } from '../../formats/corpus.js';
import type { MarkedLines } from '../../formats/marks.js';
import { shardPassages } from '../../formats/passages.js';
import { signalRates } from '../../genre/vsm/spaces.js';
import type { CorpusLanguages } from '../../project/dev/sets.js';
import { unescapeMoses } from '../../text/moses-escape.js';
import { atomsOf } from './atoms.js';

export interface AtomSide {
  vocabulary: Vocabulary;
  sentences: Rows;
}

/** A corpus cut into atoms. Its documents are the marked ones, or windows of lines. */
export interface AtomCorpus {
  source: AtomSide;
  target: AtomSide;
  /** The first sentence of each document, and then the number of sentences. */
  documentStarts: Int32Array;
  /** Documents × signals, of the source side. */
  signals: Float32Array;
  /** A document's label is its genre, or else its corpus. */
  labels: number;
  labelOf: Int32Array;
}

export const ratesOf = (lines: string[], language: string): number[] => signalRates(lines.map(unescapeMoses), language);

export async function readAtomCorpus(paths: string[], options: CommonOptions & CorpusLanguages): Promise<AtomCorpus> {
  const { reporter = silentReporter } = options;
  const [source, target] = [0, 1].map(() => ({ vocabulary: new Vocabulary(), rows: new RowsBuilder() }));
  const encode = ({ vocabulary, rows }: typeof source, line: string): void => {
    for (const atom of atomsOf(line)) rows.push(vocabulary.add(atom));
    rows.endRow();
  };
  const stage = reporter.stage('Reading the corpus');
  async function* sourceLines(path: string): AsyncGenerator<MarkedLines> {
    for await (const batch of readCorpus(path, options)) {
      const pairs = batch.filter((pair) => pair.source.trim() !== '' && pair.target.trim() !== '');
      for (const pair of pairs) {
        encode(source, pair.source);
        encode(target, pair.target);
      }
      stage.advance(batch.length);
      const isMarked = pairs.some(({ document }) => document !== undefined);
      const marks = isMarked ? pairs.map(({ document = '', genre }) => ({ id: document, genre })) : undefined;
      yield { lines: pairs.map((pair) => pair.source), marks };
    }
  }

  const labels = new Vocabulary();
  const [documentStarts, labelOf, signals]: number[][] = [[0], [], []];
  for (const path of paths) {
    const before = labelOf.length;
    let hasWindows = false;
    for await (const shard of shardPassages(sourceLines(path))) {
      for (const { lines, mark } of shard) {
        documentStarts.push(documentStarts[labelOf.length] + lines.length);
        labelOf.push(labels.add(mark?.genre ?? path));
        signals.push(...ratesOf(lines, options.from));
        hasWindows ||= !mark;
      }
    }
    if (labelOf.length === before)
      throw new InputError('the corpus has no pair with text on both sides', { file: path });
    if (hasWindows) reporter.note(`${path} has no document marks, so it was cut into windows of neighbouring lines`);
  }
  stage.done();
  return {
    source: { vocabulary: source.vocabulary, sentences: source.rows.finish() },
    target: { vocabulary: target.vocabulary, sentences: target.rows.finish() },
    documentStarts: Int32Array.from(documentStarts),
    signals: sharedCopy(Float32Array.from(signals)),
    labels: labels.size,
    labelOf: Int32Array.from(labelOf),
  };
}

export const idsOf = ({ vocabulary }: AtomSide, text: string): number[] =>
  atomsOf(text).map((atom) => vocabulary.idOf(atom));
