import { randomUUID } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import pLimit, { type LimitFunction } from 'p-limit';
import { errorCode, UsageError } from '../../core/errors.js';
import { writeOutput } from '../../core/write.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { languageMatch } from '../../formats/languages.js';

export interface Dictionary {
  from: string;
  to: string;
  entries: GlossaryEntry[];
}

export interface Glossary {
  id: string;
  name: string;
  created: string;
  dictionaries: Dictionary[];
}

const MOST_GLOSSARIES = 1000;

export const isFor = (dictionary: Omit<Dictionary, 'entries'>, { from, to }: Omit<Dictionary, 'entries'>): boolean =>
  languageMatch(from, dictionary.from) > 0 && languageMatch(to, dictionary.to) > 0;

/** The glossaries that clients have made, as a file each in a project. Clients keep their ids, so they outlast the server. */
export class GlossaryStore {
  private readonly folder: string;
  private loaded?: Promise<Map<string, Glossary>>;
  private readonly inTurn: LimitFunction = pLimit(1);

  constructor(project: string) {
    this.folder = join(project, 'glossaries');
  }

  async list(): Promise<Glossary[]> {
    return [...(await this.all()).values()].sort((one, other) => one.created.localeCompare(other.created));
  }

  async get(id: string): Promise<Glossary> {
    const glossary = (await this.all()).get(id);
    if (!glossary) throw new HTTPException(404, { message: 'there is no such glossary' });
    return glossary;
  }

  async create(name: string, dictionaries: Dictionary[]): Promise<Glossary> {
    if ((await this.all()).size >= MOST_GLOSSARIES)
      throw new UsageError(`there are ${MOST_GLOSSARIES} glossaries already`);
    return this.save({ id: randomUUID(), name, created: new Date().toISOString(), dictionaries });
  }

  update(id: string, change: (glossary: Glossary) => Partial<Glossary>): Promise<Glossary> {
    return this.inTurn(async () => {
      const glossary = await this.get(id);
      return this.save({ ...glossary, ...change(glossary) });
    });
  }

  delete(id: string): Promise<void> {
    return this.inTurn(async () => {
      await rm(this.fileOf(await this.get(id)), { force: true });
      (await this.all()).delete(id);
    });
  }

  async termsOf(ids: string[], { from, to }: Omit<Dictionary, 'entries'>): Promise<GlossaryEntry[]> {
    const glossaries = await Promise.all(ids.map((id) => this.get(id)));
    return glossaries.flatMap(({ name, dictionaries }) => {
      const dictionary = dictionaries.find((each) => isFor(each, { from, to }));
      if (!dictionary) throw new UsageError(`the glossary "${name}" has no entries from ${from} to ${to}`);
      return dictionary.entries;
    });
  }

  private fileOf({ id }: Glossary): string {
    return join(this.folder, `${id}.json`);
  }

  private async save(glossary: Glossary): Promise<Glossary> {
    await writeOutput(this.fileOf(glossary), [JSON.stringify(glossary)]);
    (await this.all()).set(glossary.id, glossary);
    return glossary;
  }

  private all(): Promise<Map<string, Glossary>> {
    this.loaded ??= this.load();
    return this.loaded;
  }

  private async load(): Promise<Map<string, Glossary>> {
    const names = await readdir(this.folder).catch((error) =>
      errorCode(error) === 'ENOENT' ? [] : Promise.reject(error),
    );
    const glossaries = new Map<string, Glossary>();
    for (const name of names.filter((each) => /^[\da-f-]{36}\.json$/.test(each))) {
      const glossary: Glossary = JSON.parse(await readFile(join(this.folder, name), 'utf8'));
      glossaries.set(glossary.id, glossary);
    }
    return glossaries;
  }
}
