import { checkOptions } from '../core/checks.js';
import { InputError } from '../core/errors.js';
import { collect } from '../core/read.js';
import type { Content } from '../text/segments/segment.js';
import { type Input, isStructured, openInput } from './input.js';
import { MAX_HELD_UNITS, whileHoldable } from './limits.js';
import { readDocumentMarks } from './marks.js';
import { isMonolingual, openResourceInput } from './resources/formats.js';
import { joinByKey } from './resources/join.js';
import { readSides } from './sides.js';
import { asOneLine } from './spacing.js';
import { filesOfStem, findStem, type Stem } from './stem.js';
import type { CorpusOptions, DocumentMark, Pair, Unit, Variant } from './types.js';
import { holdUnits } from './units.js';
import { unequalLengths, zipLines } from './zip-lines.js';

/** Here a `.json` file may be messages as well as records. */
const openSide = async (path: string, options: CorpusOptions): Promise<Input> =>
  (await openResourceInput(path, options)) ?? openInput(path, options);

function makePair(unit: Unit, source: Variant, targets: Variant[], file: string): Pair {
  const pair: Pair = { source: asOneLine(source.text), target: asOneLine(targets[0].text), file, line: unit.line };
  const references = targets.slice(1).flatMap(({ text }) => asOneLine(text) || []);
  if (references.length > 0) pair.references = references;
  if (unit.document !== undefined) pair.document = unit.document;
  if (unit.genre !== undefined) pair.genre = unit.genre;
  if (source.content || targets[0].content) {
    const contentOf = ({ content, text }: Variant): Content => content ?? [text];
    pair.delivered = { source: contentOf(source), target: contentOf(targets[0]), ...unit.labels };
  }
  return pair;
}

function setMark(pair: Pair, { id, genre }: DocumentMark): void {
  pair.document = id;
  if (genre !== undefined) pair.genre = genre;
}

async function* readPlainStem(stem: Stem, options: CorpusOptions): AsyncGenerator<Pair[]> {
  let line = 0;
  for await (const { texts, marks } of zipLines([stem.source, stem.target, ...stem.references], stem.docs, options)) {
    const [sources, targets, ...others] = texts;
    yield sources.map((source, at) => {
      const pair: Pair = { source, target: targets[at], file: stem.source, line: ++line };
      if (marks) setMark(pair, marks[at]);
      if (others.some((lines) => lines[at] !== '')) pair.references = others.flatMap((lines) => lines[at] || []);
      return pair;
    });
  }
}

/** Test sets may list their documents in different orders, so each is matched by its id. */
function inOrderOf(sources: Unit[], targets: Unit[], stem: Stem): Unit[] {
  const byDocument = new Map<string | undefined, Unit[]>();
  for (const unit of targets.toReversed()) {
    if (!byDocument.get(unit.document)?.push(unit)) byDocument.set(unit.document, [unit]);
  }
  return sources.map(({ document, line }) => {
    const partner = byDocument.get(document)?.pop();
    if (partner) return partner;
    const problem = `this segment of document "${document}" has no counterpart in ${stem.target}`;
    throw new InputError(problem, { file: stem.source, line });
  });
}

async function readMarkedUpStem(stem: Stem, options: CorpusOptions): Promise<Pair[]> {
  const read = async (path: string, language?: string): Promise<Unit[]> => {
    const input = await openSide(path, options);
    if (input.format === 'sgml' || isMonolingual(input)) return holdUnits(input, { ...options, from: language });
    throw new InputError(
      'is not a test set, subtitle or resource file in one language, so it cannot be a side of a stem',
      {
        file: path,
      },
    );
  };
  const [sources, targets] = [await read(stem.source, options.from), await read(stem.target, options.to)];
  if (sources.some(({ labels }) => labels?.key !== undefined)) {
    const pairs = joinByKey(
      sources,
      targets,
      ({ labels, variants }) => ({ ...labels, source: variants[0].content ?? [] }),
      options.to,
    );
    return pairs.flatMap(([unit, partner]) =>
      partner ? makePair({ ...unit, labels: partner.labels }, unit.variants[0], partner.variants, stem.source) : [],
    );
  }
  if (sources.length !== targets.length) {
    throw unequalLengths([stem.source, stem.target], [sources.length, targets.length], 'segments');
  }
  const partners = inOrderOf(sources, targets, stem);
  const pairs = sources.map((unit, at) => makePair(unit, unit.variants[0], partners[at].variants, stem.source));
  if (stem.docs === undefined) return pairs;
  const marks = await readDocumentMarks(stem.docs, options);
  if (marks.length !== pairs.length) {
    throw unequalLengths([stem.source, stem.docs], [pairs.length, marks.length], 'segments');
  }
  for (const [at, pair] of pairs.entries()) setMark(pair, marks[at]);
  return pairs;
}

/** The files that `readCorpus` reads for this path. */
export async function corpusFiles(path: string, options: CorpusOptions = {}): Promise<string[]> {
  const stem = await findStem(path, { ...options, reporter: undefined });
  return stem ? filesOfStem(stem) : [path];
}

/** Streams the pairs of a stem or of a file in any format. No text holds a line feed. `-` is standard input. */
export async function* readCorpus(
  path: string,
  options: CorpusOptions & { tokenized?: boolean } = {},
): AsyncGenerator<Pair[]> {
  checkOptions(options);
  const stem = await findStem(path, options);
  if (stem === undefined) {
    for await (const batch of readSides(await openSide(path, options), options)) {
      yield batch.map(({ unit, sources, targets }) => makePair(unit, sources[0], targets, path));
    }
  } else if ((await isStructured(stem.source)) || (await isStructured(stem.target)))
    yield await readMarkedUpStem(stem, options);
  else yield* readPlainStem(stem, options);
}

/** Every pair of a corpus that is small enough to hold, such as a dev or test set. */
export function readWholeCorpus(path: string, options: CorpusOptions): Promise<Pair[]> {
  const lengthOf = ({ source, target }: Pair): number => source.length + target.length;
  return collect(whileHoldable(readCorpus(path, options), path, lengthOf, MAX_HELD_UNITS));
}
