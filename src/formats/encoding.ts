import { stat } from 'node:fs/promises';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { type ReadOptions, readBytes } from '../core/read.js';
import type { Format } from './input.js';

const XML_DECLARATION = /^\s*<\?xml[^>]{0,99}encoding\s*=\s*["']([\w-]+)/;
export const DECLARATIONS: Partial<Record<Format, RegExp>> = {
  po: /^[^#\n]{0,999}Content-Type:[^\n]{0,99}charset=([\w-]+)/im,
  html: /<(?:meta\s[^<>]{0,200}charset|\?xml[^<>]{0,99}encoding)\s*=\s*["']?([\w-]+)/i,
};
const FIRST_TEXT_BYTES = 2 ** 10;

async function firstBytes(path: string): Promise<Buffer> {
  // A pipe cannot be read twice.
  if ((await stat(path).catch(() => undefined))?.isFile()) for await (const bytes of readBytes(path)) return bytes;
  return Buffer.alloc(0);
}

export const hasByteOrderMark = async (path: string): Promise<boolean> =>
  getBOMEncoding(await firstBytes(path)) !== null;

/** Enough to tell a format by. Invalid bytes are left for its reader to report. */
export const firstText = async (path: string): Promise<string> =>
  legacyHookDecode((await firstBytes(path)).subarray(0, FIRST_TEXT_BYTES));

/** Follows the encoding that a file or its format declares, unless the caller names one or it is really in UTF-8. */
export async function withDeclaredEncoding(
  path: string,
  format: Format | undefined,
  options: ReadOptions,
): Promise<ReadOptions> {
  if (options.encoding !== undefined) return options;
  const declaration = (format && DECLARATIONS[format]) ?? XML_DECLARATION;
  const label = format === 'properties' ? 'latin1' : declaration.exec((await firstBytes(path)).toString('latin1'))?.[1];
  const encoding = label && normalizeEncoding(label);
  return encoding && !encoding.startsWith('utf') ? { ...options, encoding, prefersUtf8: true } : options;
}
