import { existsSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../core/errors.js';
import { isGzipPath } from '../../core/read.js';
import { writeAtomically } from '../../core/write.js';
import { asOneLine, flatten } from '../spacing.js';
import type { Pair } from '../types.js';
import { columnsOf, referenceCells, type WriteJob } from './writer.js';

function memberPath(stem: string, tag: string): string {
  return isGzipPath(stem) ? `${stem.slice(0, -3)}.${tag}.gz` : `${stem}.${tag}`;
}

export function stemPaths({ path, sample, from, to }: WriteJob): string[] {
  const { hasMarks, referenceCount } = columnsOf(sample);
  const references = Array.from({ length: referenceCount }, (_, at) => `${to}.ref${at + 2}`);
  return [`${from}`, `${to}`, ...references, ...(hasMarks ? ['docs'] : [])].map((tag) => memberPath(path, tag));
}

/** No file takes its place until all are whole. */
async function writeTogether(paths: string[], write: (temporaries: string[]) => Promise<void>): Promise<void> {
  if (paths.length === 0) return write([]);
  await writeAtomically(paths[0], (first) => writeTogether(paths.slice(1), (rest) => write([first, ...rest])));
}

// An empty line would continue the document above, so an unmarked pair needs an id.
const markLine = ({ document, genre }: Pair): string =>
  (genre ? `${flatten(genre)}\t` : '') + (flatten(document ?? '') || 'unmarked');

export async function writeStem(job: WriteJob): Promise<void> {
  const [paths, columns] = [stemPaths(job), columnsOf(job.sample)];
  for (const tag of ['docs', `${job.to}.ref${columns.referenceCount + 2}`]) {
    const file = memberPath(job.path, tag);
    if (!paths.includes(file) && existsSync(file)) {
      throw new InputError('would be read as part of the new corpus; remove it, or choose another name', { file });
    }
  }
  const encode = (text: string): string | Buffer => (isGzipPath(job.path) ? gzipSync(text, { level: 1 }) : text);
  await writeTogether(paths, async (temporaries) => {
    for (const temporary of temporaries) await writeFile(temporary, encode(''));
    for await (const pairs of job.batches) {
      const texts = temporaries.map(() => '');
      for (const pair of pairs) {
        const cells = [pair.source, pair.target, ...referenceCells(pair, columns)];
        if (columns.hasMarks) cells.push(markLine(pair));
        for (let at = 0; at < cells.length; at++) texts[at] += `${asOneLine(cells[at])}\n`;
      }
      for (const [at, temporary] of temporaries.entries()) await appendFile(temporary, encode(texts[at]));
    }
  });
}
