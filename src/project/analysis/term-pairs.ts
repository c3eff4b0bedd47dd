import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { readCorpus } from '../../formats/corpus.js';
import { languageMatch } from '../../formats/languages.js';
import type { TextPair } from '../../quality/terms/extract.js';
import type { Languages } from '../../quality/terms/same-term.js';
import { DATABASE_FILE, withProject } from '../database/project.js';

const SELECT_PAIRS = `
  SELECT source, target FROM segments s JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
  WHERE kind = 'human' AND s.skipped IS NULL ORDER BY s.id DESC LIMIT ?`;

/** The latest human translations of a project, in the direction that is asked for. */
export function projectPairs(folder: string, { from, to }: Languages, most: number): Promise<TextPair[]> {
  return withProject(folder, {}, ({ db, languages }) => {
    const pairs = db.prepare<[number], TextPair>(SELECT_PAIRS).all(most);
    const fits = (source: string, target: string): boolean =>
      languageMatch(source, languages.source) > 0 && languageMatch(target, languages.target) > 0;
    if (fits(from, to)) return pairs;
    if (fits(to, from)) return pairs.map(({ source, target }) => ({ source: target, target: source }));
    throw new UsageError(`${folder} holds ${languages.source} and ${languages.target}, not ${from} and ${to}`);
  });
}

/** The pairs of a corpus or a project, in batches. */
export async function* pairsOf(
  path: string,
  options: CommonOptions & Languages,
  most: number,
): AsyncGenerator<TextPair[]> {
  if (existsSync(join(path, DATABASE_FILE))) yield await projectPairs(path, options, most);
  else yield* readCorpus(path, options);
}
