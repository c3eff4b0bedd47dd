import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { InputError, UsageError } from '../core/errors.js';
import { isGzipPath, readText } from '../core/read.js';
import { isStructured, wholeText } from '../formats/input.js';
import { ResourceFile } from '../formats/resources/file.js';
import { addLines } from '../formats/snippets.js';
import { openTranslatable, type Translatable, translatableOf } from '../formats/translatable.js';
import type { LanguagePair } from '../formats/types.js';

export interface Upload {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export const uploadOf = async (file: File): Promise<Upload> => ({
  name: file.name,
  bytes: new Uint8Array(await file.arrayBuffer()),
});

/** The readers tell a format by its file's name, so that is kept as far as it is safe. */
export const safeName = (name: string): string =>
  name
    .replace(/.*[/\\]/s, '')
    .replace(/[^\p{L}\p{N}._ -]|^\./gu, '_')
    .slice(-60) || 'text';

/** Gives `work` the uploads as files in a private folder, which is gone afterwards. */
export async function withFiles<Result>(
  uploads: Upload[],
  work: (paths: string[]) => Promise<Result>,
): Promise<Result> {
  const zipped = uploads.find(({ name }) => isGzipPath(name));
  if (zipped) throw new UsageError(`unzip ${zipped.name} before you send it`);
  const folders: string[] = [];
  try {
    const paths: string[] = [];
    for (const { name, bytes } of uploads) {
      const folder = await mkdtemp(join(tmpdir(), 'genrewise-upload-'));
      folders.push(folder);
      paths.push(join(folder, safeName(name)));
      await writeFile(paths[paths.length - 1], bytes);
    }
    return await work(paths);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(folders.reduce((message, folder) => message.replaceAll(folder + sep, ''), error.message));
  } finally {
    for (const folder of folders) await rm(folder, { recursive: true, force: true });
  }
}

/** A resource file, or plain text with a segment on each line. */
export function openUpload(upload: Upload, { from, to }: Required<LanguagePair>): Promise<Translatable> {
  return withFiles([upload], async ([path]) => {
    const resource = await openTranslatable(path, { from, to });
    if (resource) return resource;
    if (await isStructured(path)) throw new InputError('is a corpus, which is not translated in place', { file: path });
    const file = new ResourceFile(upload.name, await wholeText({ path, text: readText(path) }), { from, to });
    addLines(file);
    return translatableOf(file, to);
  });
}
