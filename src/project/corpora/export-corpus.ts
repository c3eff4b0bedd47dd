import { join, resolve } from 'node:path';
import { checkOptions, PATH } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { rowAt } from '../../core/rows.js';
import { rangesOf } from '../../core/threads/pool.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { writeOutput } from '../../core/write.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import type { Pair } from '../../formats/types.js';
import { type WrittenCorpus, writeCorpus } from '../../formats/write-corpus.js';
import { formatLinks } from '../../models/alignment/pharaoh.js';
import { escapeMoses } from '../../text/moses-escape.js';
import { counted } from '../database/add-corpus.js';
import { DATABASE_FILE, type Project, withProject } from '../database/project.js';
import { type SelectedDocument, selectDocuments } from '../database/select.js';
import { withAutomaticText } from '../training/automatic.js';
import type { EncodedText } from '../training/batch-text.js';
import { trainingCorpus } from '../training/corpus.js';
import { trainingLinks } from '../training/links.js';

const PAGE_SIZE = 2000;

export interface ExportCorpusOptions extends CommonOptions {
  /** A name ending in .jsonl, .tsv or .tmx, or a stem. Defaults to JSON Lines on standard output. */
  out?: string;
  /** A provenance label, or else the name of a corpus. Defaults to all parallel text. */
  label?: string;
  /** Only the documents that are held out to tune on. */
  dev?: boolean;
  /** A file for the word links. The pairs are then those of the training, as the tokens that the links count. */
  alignment?: string;
}

type Selection = Map<number, SelectedDocument>;
type Exported = { pairs: Iterable<Pair[]>; links?: Iterable<string> };

const marksOf = ({ name, genre }: SelectedDocument): Pick<Pair, 'document' | 'genre'> =>
  genre === null ? { document: name } : { document: name, genre };

/** The pairs as they were imported, in their order, skipped ones too. */
function* storedPairs({ db, folder }: Project, selection: Selection): Generator<Pair[]> {
  const page = db.prepare<[number], { id: number; documentId: number; line: number; source: string; target: string }>(
    `SELECT id, document_id AS documentId, line, source, target FROM segments WHERE id > ? ORDER BY id LIMIT ${PAGE_SIZE}`,
  );
  for (let rows = page.all(0); rows.length > 0; rows = page.all(rows[rows.length - 1].id)) {
    yield rows.flatMap(({ documentId, line, source, target }) => {
      const document = selection.get(documentId);
      return document ? [{ source, target, file: folder, line, ...marksOf(document) }] : [];
    });
  }
}

function sentenceWriter({ vocabulary, sentences }: EncodedText, isTokenized: boolean): (sentence: number) => string {
  const words = new Vocabulary(vocabulary).words().map((word) => (isTokenized ? word : escapeMoses(word)));
  return (sentence) => Array.from(rowAt(sentences, sentence), (id) => words[id]).join(' ');
}

async function alignedPairs(project: Project, selection: Selection, options: CommonOptions): Promise<Exported> {
  const corpus = await trainingCorpus(project, options);
  const links = await trainingLinks(project, options);
  const [sourceOf, targetOf] = [corpus.source, corpus.target].map((side) => sentenceWriter(side, project.tokenized));
  const documentOf = (sentence: number): SelectedDocument | undefined =>
    selection.get(corpus.documents.ids[corpus.documentOfSentence[sentence]]);
  const sentences = Int32Array.from(corpus.documentOfSentence.keys()).filter(documentOf);
  function* pages<Page>(write: (page: number[]) => Page): Generator<Page> {
    for (const { start, end } of rangesOf(sentences.length, PAGE_SIZE))
      yield write([...sentences.subarray(start, end)]);
  }
  const pairOf = (sentence: number): Pair => ({
    source: sourceOf(sentence),
    target: targetOf(sentence),
    file: project.folder,
    line: sentence + 1,
    ...marksOf(documentOf(sentence) as SelectedDocument),
  });
  return {
    pairs: pages((page) => page.map(pairOf)),
    links: pages((page) => page.map((sentence) => `${formatLinks(rowAt(links, sentence))}\n`).join('')),
  };
}

async function exportFrom(project: Project, options: ExportCorpusOptions): Promise<WrittenCorpus> {
  const { out = '-', label, dev, alignment, reporter } = options;
  const { source: from, target: to } = project.languages;
  // One transaction shows one state of the text, whatever a writer does meanwhile.
  project.db.exec('BEGIN');
  const documents = selectDocuments(project, label).filter(({ kind }) =>
    dev ? kind === 'dev' : kind !== 'monolingual' && kind !== 'analysed',
  );
  if (documents.length === 0) throw new UsageError(`there are no ${dev ? 'held-out ' : ''}pairs to export`);
  const selection: Selection = new Map(documents.map((document) => [document.id, document]));
  const inputs = [join(project.folder, DATABASE_FILE)];
  if (alignment !== undefined) await refuseOverwrite([alignment], inputs);
  const { pairs, links }: Exported =
    alignment === undefined
      ? { pairs: storedPairs(project, selection) }
      : await alignedPairs(withAutomaticText(project), selection, options);
  const written = await writeCorpus(out, pairs, { from, to, inputs, reporter });
  if (alignment !== undefined && links) {
    await refuseOverwrite([alignment], written.files);
    await writeOutput(alignment, links);
    written.files.push(alignment);
  }
  project.db.exec('COMMIT');
  reporter?.note(`Exported ${counted(written.pairs, 'pair')}`);
  return written;
}

/** Writes a project's pairs back out. */
export async function exportCorpus(folder: string, options: ExportCorpusOptions = {}): Promise<WrittenCorpus> {
  checkOptions(options, { alignment: PATH });
  const { out = '-', alignment } = options;
  if (alignment !== undefined && resolve(alignment) === resolve(out)) {
    throw new UsageError('--out and --alignment must be different files');
  }
  return withProject(folder, {}, (project) => exportFrom(project, options));
}
