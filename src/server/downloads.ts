import { randomUUID } from 'node:crypto';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { safeName, type Upload } from './uploads.js';

const MOST_TRANSLATING = 8;
const MOST_KEPT = 64;
const KEPT_MS = 3_600_000;

export interface Download {
  id: string;
  /** Absent while it is being translated. */
  result?: Upload | Error;
  done: Promise<Upload>;
}

/** Translated files that wait to be fetched. They are held in memory, for an hour. */
export class Downloads {
  private readonly kept: Map<string, Download> = new Map();

  start(translate: () => Promise<Upload>): Download {
    const finished = [...this.kept.values()].filter(({ result }) => result);
    if (this.kept.size - finished.length >= MOST_TRANSLATING) {
      throw new HTTPException(429, { message: 'too many files are being translated' });
    }
    if (finished.length >= MOST_KEPT) this.kept.delete(finished[0].id);
    const download: Download = { id: randomUUID(), done: translate() };
    const { id } = download;
    const keep = (result: Upload | Error): void => {
      download.result = result;
      setTimeout(() => this.kept.delete(id), KEPT_MS).unref();
    };
    download.done.then(keep, keep);
    this.kept.set(id, download);
    return download;
  }

  get(id: string): Download {
    const download = this.kept.get(id);
    if (!download) throw new HTTPException(404, { message: 'there is no such file, or no longer' });
    return download;
  }
}

/** As an attachment, since a translated page must not run as one of ours. */
export const sendFile = (c: Context, { name, bytes }: Upload): Response =>
  c.body(bytes, 200, {
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${encodeURIComponent(safeName(name))}`,
    'X-Content-Type-Options': 'nosniff',
  });
