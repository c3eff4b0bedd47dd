import { basename } from 'node:path';
import { type Check, checkLists, checkOptions, PATHS, required, wholeNumber } from '../../core/checks.js';
import { describePlace, InputError, UsageError } from '../../core/errors.js';
import { readDocumentMarks, readSegments, type Segments } from '../../formats/marks.js';
import { SCORE_CHECKS, type ScoreOptions, type ScoreResult, scoreNamedTexts } from './score.js';
import { countOf, type NamedLines } from './score-checks.js';

export interface ScoreFilesOptions extends Omit<ScoreOptions, 'marks'> {
  /** The files of the reference translations. */
  references: string[];
  /** A file with `GENRE<TAB>ID` or `ID` for each segment. Defaults to the marks in the first reference. */
  docs?: string;
  /** Where to write an HTML page. */
  report?: string;
}

/** A 95% interval leaves out one sample in 40 at each end. */
const SAMPLES: Check = {
  flag: '--samples',
  expected: 'a whole number from 40 to 1000000',
  accepts: (value) => value === 0 || wholeNumber(40, 1e6).accepts(value),
};

/** Each is named after its file, or after its whole path where two file names are the same. */
function readTexts(paths: string[], options: ScoreFilesOptions): Promise<(Segments & NamedLines)[]> {
  const isAmbiguous = new Set(paths.map((path) => basename(path))).size < paths.length;
  return Promise.all(
    paths.map(async (path) => ({
      name: describePlace(isAmbiguous ? path : basename(path)),
      ...(await readSegments(path, { ...options, lang: options.language })),
    })),
  );
}

/** Scores a file per system against the references, in any supported format. `-` is standard input. */
export async function scoreFiles(translations: string[], options: ScoreFilesOptions): Promise<ScoreResult> {
  checkLists({ translations });
  checkOptions(options, { ...SCORE_CHECKS, references: { ...required(PATHS), flag: '--ref' }, bootstrap: SAMPLES });
  const { docs, report } = options;
  const inputs = [...translations, ...options.references, ...(docs === undefined ? [] : [docs])];
  if (inputs.indexOf('-') !== inputs.lastIndexOf('-')) {
    throw new UsageError('standard input can be read only once; name the translations before --ref');
  }
  if (report !== undefined) await (await import('../../formats/overwrite.js')).refuseOverwrite([report], inputs);
  const referenceFiles = await readTexts(options.references, options);
  const systems = await readTexts(translations, options);
  const references = referenceFiles.flatMap(({ name, lines, references: further }) => [
    { name, lines },
    ...further.map((more, index) => ({ name: `${name} (${index + 2})`, lines: more, isPartial: true })),
  ]);
  const marks = docs === undefined ? referenceFiles[0]?.marks : await readDocumentMarks(docs, options);
  if (marks && references.length > 0 && marks.length !== references[0].lines.length) {
    const [{ name, lines }] = references;
    throw new InputError(`has ${countOf(marks.length, 'line')}, but ${name} has ${lines.length}`, { file: docs });
  }
  if (report === undefined) return scoreNamedTexts(systems, references, { ...options, marks });

  const result = await scoreNamedTexts(systems, references, { ...options, marks, segments: true });
  const { renderScorePage } = await import('./page.js');
  const { writeOutput } = await import('../../core/write.js');
  await writeOutput(report, [renderScorePage(result, { systems, references, marks })]);
  if (!options.segments) for (const system of result.systems) delete system.segments;
  return result;
}
