import { stat } from 'node:fs/promises';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { type ReadOptions, readBytes } from '../core/read.js';

const XML_DECLARATION = /^\s*<\?xml[^>]{0,99}encoding\s*=\s*["']([\w-]+)/;
const PO_CHARSET = /^[^#\n]{0,999}Content-Type:[^\n]{0,99}charset=([\w-]+)/im;

async function firstBytes(path: string): Promise<Buffer> {
  // A pipe cannot be read twice.
  if ((await stat(path).catch(() => undefined))?.isFile()) for await (const bytes of readBytes(path)) return bytes;
  return Buffer.alloc(0);
}

export const hasByteOrderMark = async (path: string): Promise<boolean> =>
  getBOMEncoding(await firstBytes(path)) !== null;

/** Follows the encoding that an XML or PO file declares, unless the caller names one or the file is really in UTF-8. */
export async function withDeclaredEncoding(path: string, isPo: boolean, options: ReadOptions): Promise<ReadOptions> {
  if (options.encoding !== undefined) return options;
  const label = (isPo ? PO_CHARSET : XML_DECLARATION).exec((await firstBytes(path)).toString('latin1'))?.[1];
  const encoding = label && normalizeEncoding(label);
  return encoding && !encoding.startsWith('utf') ? { ...options, encoding, prefersUtf8: true } : options;
}
