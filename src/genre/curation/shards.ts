import { mkdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, relative } from 'node:path';
import { explainFileError, UsageError } from '../../core/errors.js';
import { isFolder, withoutCompression } from '../../core/read.js';
import { writeOutput } from '../../core/write.js';
import { isShardName } from '../../formats/documents.js';
import { extensionOf, formatByName } from '../../formats/input.js';
import { listFolder } from '../../formats/list-files.js';
import type { TagFormat } from './tag-formats.js';

export interface Shard {
  input: string;
  output: string;
  /** A hidden folder for its unfinished output, its rejects and its receipt. */
  workspace: string;
}

const WORKSPACES = '.genrewise';

function rethrow(error: unknown): never {
  throw explainFileError(error);
}

async function listInputs(paths: string[]): Promise<{ input: string; name: string }[]> {
  const inputs = [];
  for (const given of paths) {
    if (!(await isFolder(given))) inputs.push({ input: given, name: basename(given) });
    else
      for await (const { path } of listFolder({ path: given }, rethrow))
        inputs.push({ input: path, name: relative(given, path) });
  }
  return inputs;
}

/** Whether `out` is meant as a folder: it ends in a slash, or a folder of shards goes to a folder or a bare new name. */
export async function isShardFolder(out: string | undefined, paths: string[]): Promise<boolean> {
  if (out === undefined || out === '-') return false;
  if (/[\\/]$/.test(out)) return true;
  if (paths.length === 1 && !(await isFolder(paths[0]))) return false;
  const existing = await stat(out).catch(() => undefined);
  if (existing) return existing.isDirectory();
  return extname(out) === '' && (await listInputs(paths).catch(() => [])).some(({ input }) => isShardName(input));
}

/** A shard keeps its name, if that names the format it is written in. */
function outputName(name: string, format?: TagFormat): string {
  const plain = withoutCompression(name);
  const isWritable = extensionOf(name) === 'parquet' || ['json', 'table'].includes(formatByName(name) ?? '');
  if (format === undefined && isWritable) return name;
  const stem = isWritable ? plain.slice(0, -extname(plain).length) : plain;
  if (format === 'parquet') return `${stem}.parquet`;
  return `${stem}.${format === undefined || format === 'json' ? 'jsonl' : format}${name.slice(plain.length)}`;
}

export async function planShards(paths: string[], folder: string, format?: TagFormat): Promise<Shard[]> {
  if (paths.length === 0 || paths.includes('-')) throw new UsageError('a folder of shards needs files to read');
  const shards = new Map<string, Shard>();
  for (const { input, name } of await listInputs(paths)) {
    const written = outputName(name, format);
    const output = join(folder, written);
    const rival = shards.get(output);
    if (rival) throw new UsageError(`${rival.input} and ${input} would both be written to ${output}`);
    shards.set(output, { input, output, workspace: join(folder, WORKSPACES, `${written}.work`) });
  }
  return [...shards.values()];
}

export async function stampOf(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found && `${found.size} ${found.mtimeMs}`;
}

/**
 * Has `write` make a shard's output, unless a receipt shows that it was made from the same input and `settings`.
 * The receipt is written last and keeps the summary, so a resumed run reports what an unbroken one would.
 */
export async function finishShard<Summary>(
  { input, output, workspace }: Shard,
  settings: unknown,
  write: (draft: string) => Promise<Summary>,
): Promise<{ summary: Summary; isResumed: boolean }> {
  const receipt = join(workspace, 'receipt');
  const inputStamp = await stampOf(input);
  const stateOf = async (): Promise<string> =>
    JSON.stringify([settings, inputStamp, (await stat(output).catch(() => undefined))?.size]);
  const earlier = await readFile(receipt, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (inputStamp && earlier?.state === (await stateOf())) return { summary: earlier.summary, isResumed: true };

  await rm(workspace, { recursive: true, force: true }).catch(rethrow);
  const draft = join(workspace, `draft-${basename(output)}`);
  const summary = await write(draft);
  await mkdir(dirname(output), { recursive: true }).catch(rethrow);
  await rename(draft, output).catch(rethrow);
  await writeOutput(receipt, [JSON.stringify({ state: await stateOf(), summary })]);
  return { summary, isResumed: false };
}
