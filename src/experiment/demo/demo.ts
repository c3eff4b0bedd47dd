import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSystem } from '../../backends/phrase/load-system.js';
import type { MethodName, Recipe } from '../../backends/phrase/methods.js';
import { checkOptions, PATH } from '../../core/checks.js';
import { groupBy } from '../../core/collections.js';
import { explainFileError, InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { packagePath } from '../../core/package-files.js';
import { writeOutput } from '../../core/write.js';
import { type LineTranslation, withEngine } from '../../engine/engine.js';
import { type DocumentProfile, documentProfiler } from '../../engine/explain/profile.js';
import { phraseSystem } from '../../engine/system.js';
import { makeSystem } from '../../engine/systems/adapt.js';
import { translateLines } from '../../engine/translate.js';
import { importCorpora } from '../../project/corpora/import.js';
import { type Project, withProject } from '../../project/database/project.js';
import { getSystem, listSystems, saveSystem } from '../../project/database/systems.js';
import { readSet } from '../../project/dev/sets.js';
import { devSetsFor } from '../../project/dev/tuning-text.js';
import { trainOpenProject } from '../../project/training/train.js';
import { documentsOf } from '../../quality/consistency/measures.js';
import { scoreNamedTexts } from '../../quality/scoring/score.js';
import { findGenrePhrases, type GenrePhrase } from './genre-phrases.js';

export interface DemoOptions extends CommonOptions {
  /** A new or empty folder to keep the project in. Defaults to a temporary one, which is removed. */
  folder?: string;
}

export interface DemoSample {
  genre: string;
  source: string;
  baseline: string;
  document: string;
  reference: string;
}

export interface DemoResult {
  training: { documents: number; segments: number };
  testLines: number;
  documents: (DocumentProfile & { id: string; genre?: string })[];
  /** For each genre, the first line on which the two systems differ, or else its first line. */
  samples: DemoSample[];
  phrases: GenrePhrase[];
  bleu: { baseline: number; document: number };
}

const LANGUAGES = { from: 'de', to: 'en' };
/** Tells a later run that the folder is the demo's own. */
const MARK_FILE = 'genrewise-demo.txt';

const demoCorpus = (name: string): string => packagePath('data', 'demo', name);

async function claimFolder(folder: string): Promise<void> {
  try {
    const names = existsSync(folder) ? readdirSync(folder) : [];
    if (names.includes(MARK_FILE)) return;
    if (names.length > 0) throw new InputError('the folder is not empty; name a new one', { file: folder });
  } catch (error) {
    throw explainFileError(error, folder);
  }
  await writeOutput(join(folder, MARK_FILE), ['"genrewise demo" built this project from model-written text.\n']);
}

async function showProject(project: Project, options: CommonOptions): Promise<DemoResult> {
  const { documents, segments } = await trainOpenProject(project, options);
  const { sets } = await devSetsFor(project, [demoCorpus('dev')], options);
  const { lines, marks, references } = await readSet(demoCorpus('test'), LANGUAGES);
  const translateBy = async (method: MethodName): Promise<LineTranslation[]> => {
    if (!listSystems(project).some(({ name }) => name === method)) {
      saveSystem(project, await makeSystem(project, sets, { ...options, method }));
    }
    const system = await loadSystem(project, getSystem<Recipe>(project, method), options);
    return withEngine(phraseSystem(system), (engine) =>
      translateLines(engine, lines, { ...options, marks, details: true }),
    );
  };
  const adapted = await translateBy('document');
  const plain = await translateBy('baseline');

  const genreOf = (line: number): string => marks?.[line].genre ?? '';
  const samples = [...groupBy(lines.keys(), genreOf)].map(([genre, members]) => {
    const at = members.find((line) => adapted[line].text !== plain[line].text) ?? members[0];
    const reference = references[0].lines[at];
    return { genre, source: lines[at], baseline: plain[at].text, document: adapted[at].text, reference };
  });
  const outputs = [plain, adapted].map((output) => ({ name: 'demo', lines: output.map(({ text }) => text) }));
  const { systems } = await scoreNamedTexts(outputs, references, { metrics: ['bleu'] });
  const profileOf = await documentProfiler(project, options);
  return {
    training: { documents, segments },
    testLines: lines.length,
    documents: documentsOf(lines.length, marks).map(({ lines: members, ...mark }) => ({
      ...mark,
      ...profileOf(members.map((line) => lines[line])),
    })),
    samples,
    phrases: findGenrePhrases(
      adapted.flatMap(({ details }, line) => (details ? [{ genre: genreOf(line), details }] : [])),
      LANGUAGES,
    ),
    bleu: { baseline: systems[0].bleu as number, document: systems[1].bleu as number },
  };
}

/** Builds a `document` and a `baseline` system on the bundled corpus, and compares them on its test documents. */
export async function runDemo(request: DemoOptions = {}): Promise<DemoResult> {
  checkOptions(request, { folder: PATH });
  const { folder, threads = 1, seed } = request;
  // On so little text, threads cost more than they save, and the notes of each step would bury the result.
  const options = { threads, seed, reporter: silentReporter };
  const place = folder ?? mkdtempSync(join(tmpdir(), 'genrewise-demo-'));
  try {
    await claimFolder(place);
    await importCorpora(place, [demoCorpus('train')], { ...options, ...LANGUAGES });
    return await withProject(place, { write: true }, (project) => showProject(project, options));
  } finally {
    if (folder === undefined) rmSync(place, { recursive: true, force: true });
  }
}
