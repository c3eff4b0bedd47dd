import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../core/collections.js';
import { InputError, UsageError } from '../core/errors.js';
import { isGzipPath } from '../core/read.js';
import { isRequested, languageMatch, languageNamed } from './languages.js';
import { findResourcePair } from './resources/pair.js';
import type { CorpusOptions } from './types.js';

/** The files of a corpus kept as one file per language. */
export interface Stem {
  source: string;
  target: string;
  /** Further translations: `NAME.en.ref2`, `NAME.en.ref3` and so on. */
  references: string[];
  docs?: string;
}

interface Member {
  name: string;
  stem: string;
  /** A language, or `docs`. */
  tag: string;
  reference: number;
}

/** Takes apart NAME.de, NAME.de.srt, NAME-ref.de.sgm, NAME.de.ref2, NAME.docs, each perhaps with .gz. */
function parseMember(name: string): Member | undefined {
  const [, plain, ending = ''] = /^(.*?)(\.(?:txt|srt|sgml?|xml))?(?:\.gz)?$/is.exec(name) as RegExpExecArray;
  const [, stem, tag, reference = '1'] = /^(.+?)\.(?!ref\d+$)([\w-]+)(?:\.ref(\d+))?$/is.exec(plain) ?? [];
  if (stem === undefined) return undefined;
  const isTestSet = /sgm|xml/i.test(ending);
  return { name, stem: isTestSet ? stem.replace(/[-.](?:src|ref)$/i, '') : stem, tag, reference: Number(reference) };
}

function chooseFile(candidates: Member[], path: string, { reporter }: CorpusOptions): string | undefined {
  const names = candidates.map(({ name }) => name);
  const distinct = names.filter((name) => !(isGzipPath(name) && names.includes(name.slice(0, -3))));
  if (distinct.length > 1) throw new InputError(`could mean any of ${distinct.join(', ')}`, { file: path });
  if (distinct.length < names.length) reporter?.warn(`reading ${distinct[0]}, not the zipped file beside it`);
  return distinct.length === 0 ? undefined : join(dirname(path), distinct[0]);
}

function inLanguage(members: Member[], wanted: string, rival: string): Member[] {
  const matchOf = ({ tag }: Member): number =>
    languageMatch(wanted, tag) < languageMatch(rival, tag) ? 0 : languageMatch(wanted, tag);
  const best = members.reduce((most, member) => Math.max(most, matchOf(member)), 1);
  return members.filter((member) => matchOf(member) === best);
}

async function findNamedStem(path: string, options: CorpusOptions): Promise<Stem | undefined> {
  const { from, to } = options;
  const existing = await stat(path).catch(() => undefined);
  const isFile = existing !== undefined && !existing.isDirectory();
  const given = isFile ? parseMember(basename(path)) : undefined;
  if (path === '-' || (isFile && !isRequested(given?.tag, options))) return undefined;

  const names = await readdir(dirname(path)).catch(() => []);
  const members = names
    .sort()
    .flatMap((name) => parseMember(name) ?? [])
    .filter(({ stem }) => stem === (given?.stem ?? basename(path)))
    .filter(({ name, tag, reference }) => tag !== given?.tag || name === given.name || reference > 1);
  const texts = members.filter(({ tag }) => languageNamed(tag, options) !== undefined);
  const found = texts.map(({ name }) => name).join(', ');
  if (from === undefined || to === undefined) {
    if (isFile || texts.length === 0) return undefined;
    throw new UsageError(`${path} is a stem (${found}); choose its languages with --from and --to`);
  }

  const choose = (candidates: Member[], reference: number): string | undefined =>
    chooseFile(
      candidates.filter((member) => member.reference === reference),
      path,
      options,
    );
  const targets = inLanguage(texts, to, from);
  const [source, target] = [choose(inLanguage(texts, from, to), 1), choose(targets, 1)];
  if (source === undefined || target === undefined) {
    if (isFile) return undefined;
    const resource = names.find((name) => name.startsWith(`${basename(path)}.${to}.`));
    const pair = resource && (await findResourcePair(join(dirname(path), resource), options));
    if (pair) return pair;
    const missing = [source ? [] : `${path}.${from}`, target ? [] : `${path}.${to}`].flat().join(' or ');
    const problem = existing ? 'is a folder, not a corpus file' : 'no such file';
    throw new InputError(`${problem}, and there is no ${missing}${found && `; found ${found}`}`, { file: path });
  }
  if (source === target) throw new UsageError(`--from ${from} and --to ${to} both mean ${source}`);
  const references: string[] = [];
  for (let next = choose(targets, 2); next; next = choose(targets, references.length + 2)) references.push(next);
  return {
    source,
    target,
    references,
    docs: choose(
      members.filter(({ tag }) => /^docs$/i.test(tag)),
      1,
    ),
  };
}

/** The stem that `path` names, or that it is one side of. Undefined when `path` is a corpus in itself. */
export const findStem = async (path: string, options: CorpusOptions): Promise<Stem | undefined> =>
  (await findNamedStem(path, options)) ?? (await findResourcePair(path, options));

export interface StemFiles {
  texts: { file: string; language: string }[];
  docs?: string;
}

/** The files of a stem in all its languages. Undefined when `path` exists, or is no stem. */
export async function listStem(path: string, options: CorpusOptions): Promise<StemFiles | undefined> {
  if (path === '-' || (await stat(path).catch(() => undefined))) return undefined;
  const members = (await readdir(dirname(path)).catch(() => []))
    .sort()
    .flatMap((name) => parseMember(name) ?? [])
    .filter(({ stem }) => stem === basename(path))
    .sort((first, second) => first.reference - second.reference);
  const versions = [...groupBy(members, ({ tag, reference }) => `${tag} ${reference}`).values()];
  const files = versions.map((same) => ({ file: chooseFile(same, path, options) as string, language: same[0].tag }));
  const texts = files.filter(({ language }) => languageNamed(language, options) !== undefined);
  return texts.length === 0 ? undefined : { texts, docs: files.find(({ language }) => /^docs$/i.test(language))?.file };
}

export const filesOfStem = ({ source, target, references, docs }: Stem): string[] =>
  [source, target, references, docs ?? []].flat();
