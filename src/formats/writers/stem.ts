import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../core/errors.js';
import { isGzipPath } from '../../core/read.js';
import { type Append, withOutputs } from '../../core/write.js';
import { headerFor, markLine } from '../docs-file.js';
import { asOneLine } from '../spacing.js';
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

const markOf = ({ document, genre }: Pair): string => markLine(document, genre);

export async function writeStem(job: WriteJob): Promise<void> {
  const [paths, columns] = [stemPaths(job), columnsOf(job.sample)];
  for (const tag of ['docs', `${job.to}.ref${columns.referenceCount + 2}`]) {
    const file = memberPath(job.path, tag);
    if (!paths.includes(file) && existsSync(file)) {
      throw new InputError('would be read as part of the new corpus; remove it, or choose another name', { file });
    }
  }
  const encode = (text: string): string | Buffer => (isGzipPath(job.path) ? gzipSync(text, { level: 1 }) : text);
  await withOutputs(async (open) => {
    const files: Append[] = [];
    for (const path of paths) files.push(await open(path, { zip: false }));
    const header = columns.hasMarks ? headerFor(job.sample.map(markOf)) : '';
    for (const append of files) await append(encode(append === files.at(-1) ? header : ''));
    for await (const pairs of job.batches) {
      const texts = files.map(() => '');
      for (const pair of pairs) {
        const cells = [pair.source, pair.target, ...referenceCells(pair, columns)];
        if (columns.hasMarks) cells.push(markOf(pair));
        for (let at = 0; at < cells.length; at++) texts[at] += `${asOneLine(cells[at])}\n`;
      }
      for (const [at, append] of files.entries()) await append(encode(texts[at]));
    }
  });
}
