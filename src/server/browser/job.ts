import type { ReplyOf, RequestOf } from '../schemas.js';

/** What is being translated, and how far. */
export interface Job {
  request: RequestOf<'file/describe'>;
  description: ReplyOf<'file/describe'>;
}

export interface Progress {
  /** The first segment shown. */
  start: number;
  /** By segment: what the person typed, and whether it was taught. */
  edits: Record<string, { text: string; isConfirmed: boolean }>;
}

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

/** A file may be too large for `localStorage`. */
async function jobStore(): Promise<IDBObjectStore> {
  const opening = indexedDB.open('genrewise');
  opening.onupgradeneeded = (): void => void opening.result.createObjectStore('jobs');
  return (await settled(opening)).transaction('jobs', 'readwrite').objectStore('jobs');
}

export const saveJob = async (job: Job): Promise<unknown> => settled((await jobStore()).put(job, 'current'));
export const loadJob = async (): Promise<Job | undefined> => settled((await jobStore()).get('current'));

/** Each file has its own, so that opening another loses nothing. */
function progressKey({ request: { from, to, file } }: Job): string {
  let hash = 0;
  for (let at = 0; at < file.base64.length; at++) hash = (Math.imul(hash, 31) + file.base64.charCodeAt(at)) | 0;
  return `${from} ${to} ${file.name} ${hash}`;
}

/** `save` writes at once, so that not even the last key is lost to a reload. */
export function openProgress(job: Job): Progress & { save(): void } {
  const key = progressKey(job);
  const stored: Progress = JSON.parse(localStorage.getItem(key) ?? '{"start": 0, "edits": {}}');
  const progress = { ...stored, save: (): void => localStorage.setItem(key, JSON.stringify(progress)) };
  return progress;
}
