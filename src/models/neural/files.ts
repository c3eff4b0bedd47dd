import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { openSnapshot } from './hub.js';

/** The files of a model, in a folder or on the hub. */
export interface ModelFiles {
  /** As the user gave it. */
  name: string;
  /** Names the same files from anywhere, at any time: an absolute path, or a hub name with its commit. */
  pinned: string;
  has(file: string): boolean;
  pathOf(file: string): Promise<string>;
}

const HUB_NAME = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@(.+))?$/;

/** A folder if there is one of that name, and else `OWNER/NAME` or `OWNER/NAME@REVISION` on the Hugging Face hub. */
export async function openModelFiles(name: string, options: CommonOptions): Promise<ModelFiles> {
  if (existsSync(name)) {
    const has = (file: string): boolean => existsSync(join(name, file));
    return { name, pinned: resolve(name), has, pathOf: async (file) => join(name, file) };
  }
  const [, repository, revision = 'main'] = HUB_NAME.exec(name) ?? [];
  if (!repository) throw new InputError('no such folder, and not a name on the Hugging Face hub', { file: name });
  const { commit, files, pathOf } = await openSnapshot(repository, revision, options);
  return { name, pinned: `${repository}@${commit}`, has: (file) => files.includes(file), pathOf };
}

export async function readModelJson<Content>(files: ModelFiles, name: string): Promise<Content> {
  if (!files.has(name)) throw new InputError(`the model has no ${name}`, { file: files.name });
  const file = await files.pathOf(name);
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (cause) {
    throw new InputError(`cannot be read as JSON (${(cause as Error).message})`, { file, cause });
  }
}
