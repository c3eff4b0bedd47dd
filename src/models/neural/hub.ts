import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { writeOutput } from '../../core/write.js';

/** One commit of a repository on the Hugging Face hub. */
export interface Snapshot {
  commit: string;
  files: string[];
  /** The path of one of those files, which is downloaded on first use. */
  pathOf(file: string): Promise<string>;
}

const COMMIT = /^[\da-f]{40}$/;
const MEGABYTE = 1e6;

/** The cache that the hub's other clients use, so that no model is downloaded twice. */
function cacheFolder(repository: string): string {
  const { HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  return join(HF_HUB_CACHE || join(home, 'hub'), `models--${repository.replace('/', '--')}`);
}

const unavailable = (repository: string, reason: string, cause?: unknown): InputError =>
  new InputError(`is not a folder, and cannot be loaded from the Hugging Face hub (${reason})`, {
    file: repository,
    cause,
  });

/** The body of a reply, as it arrives. */
async function* request(repository: string, path: string, start?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  const { HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE = '' } = process.env;
  if (/^(?:1|on|yes|true)$/i.test(HF_HUB_OFFLINE)) throw unavailable(repository, 'HF_HUB_OFFLINE is set');
  const url = `${(HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '')}/${path}`;
  try {
    const reply = await fetch(url, { headers: HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {} });
    if (!reply.ok || !reply.body) {
      const advice = reply.status < 429 ? '; check the name, and set HF_TOKEN for a private model' : '';
      throw new Error(`status ${reply.status}${advice}`);
    }
    start?.(Number(reply.headers.get('content-length')));
    yield* reply.body;
  } catch (error) {
    const { message, cause } = error as Error;
    throw unavailable(repository, (cause as Error | undefined)?.message || message, error);
  }
}

async function* download(
  repository: string,
  commit: string,
  file: string,
  { reporter = silentReporter }: CommonOptions,
): AsyncGenerator<Uint8Array> {
  let stage = silentReporter.stage('');
  const start = (bytes: number): void => {
    stage = reporter.stage(`Downloading ${file} of ${repository}, in MB`, Math.floor(bytes / MEGABYTE) || undefined);
  };
  let received = 0;
  for await (const chunk of request(repository, `${repository}/resolve/${commit}/${file}`, start)) {
    const before = Math.floor(received / MEGABYTE);
    received += chunk.length;
    stage.advance(Math.floor(received / MEGABYTE) - before);
    yield chunk;
  }
  stage.done();
}

async function listFiles(repository: string, revision: string): Promise<Omit<Snapshot, 'pathOf'>> {
  const chunks: Uint8Array[] = [];
  const path = `api/models/${repository}/revision/${encodeURIComponent(revision)}`;
  for await (const chunk of request(repository, path)) chunks.push(chunk);
  try {
    const { sha, siblings } = JSON.parse(Buffer.concat(chunks).toString());
    if (!COMMIT.test(sha)) throw new Error('no commit');
    return { commit: sha, files: siblings.map(({ rfilename }: { rfilename: string }) => rfilename) };
  } catch (cause) {
    throw unavailable(repository, 'the reply is not a list of files', cause);
  }
}

/** The hub is asked about a revision once. After that the name means the same commit, and needs no network. */
export async function openSnapshot(repository: string, revision: string, options: CommonOptions): Promise<Snapshot> {
  const folder = cacheFolder(repository);
  const listing = (name: string): string => join(folder, 'genrewise', `${encodeURIComponent(name)}.json`);
  if (!existsSync(listing(revision))) {
    const listed = await listFiles(repository, revision);
    for (const name of [listed.commit, revision]) await writeOutput(listing(name), [JSON.stringify(listed)]);
  }
  const { commit, files } = JSON.parse(await readFile(listing(revision), 'utf8'));
  const pathOf = async (file: string): Promise<string> => {
    const path = join(folder, 'snapshots', commit, file);
    if (!existsSync(path)) await writeOutput(path, download(repository, commit, file, options));
    return path;
  };
  return { commit, files, pathOf };
}
