import { stat } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { readBytes, readText } from '../core/read.js';
import { extensionOf, type Format, formatByName, openInput, wholeText } from './input.js';
import type { CorpusOptions } from './types.js';
import { Rewrite, type TranslatableSegment } from './write-back/rewrite.js';

export interface Translatable {
  /** What still needs translating, in file order. */
  segments: TranslatableSegment[];
  /** The whole file with one translation for each segment, to be saved as UTF-8. */
  render(translations: string[]): string;
}

type Planner = (rewrite: Rewrite) => Promise<void>;

const PLANNERS: Partial<Record<Format, () => Promise<Planner>>> = {
  xliff: async () => (await import('./write-back/xliff.js')).planXliff,
  po: async () => (await import('./write-back/po.js')).planPo,
  srt: async () => (await import('./write-back/srt.js')).planSrt,
};

async function hasByteOrderMark(path: string): Promise<boolean> {
  // A pipe cannot be read twice.
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  for await (const bytes of readBytes(path)) return getBOMEncoding(bytes) !== null;
  return false;
}

/** Opens an XLIFF, PO or SRT file to be translated in place. Undefined for any other file. */
export async function openTranslatable(
  path: string,
  options: CorpusOptions & { from: string; to: string },
): Promise<Translatable | undefined> {
  const format = extensionOf(path) === 'xml' ? (await openInput(path, options)).format : formatByName(path);
  const plan = await (format && PLANNERS[format])?.();
  if (plan === undefined) return undefined;
  const mark = (await hasByteOrderMark(path)) ? '\uFEFF' : '';
  const rewrite = new Rewrite(path, await wholeText({ path, text: readText(path, options) }), options);
  await plan(rewrite);
  return { segments: rewrite.segments, render: (translations) => mark + rewrite.render(translations) };
}
