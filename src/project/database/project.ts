import { existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { type Connection, closeDatabase, createDatabase, openDatabase, setAccess, takeWriteLock } from './database.js';
import { explainProjectError } from './faults.js';

export const DATABASE_FILE = 'project.sqlite';
export const SELFTRAIN_INPUT_FILE = 'selftrain-input.tmp';
const DRAFT_FILE = 'project.sqlite.tmp';
const LOCK_FILE = 'project.lock';

export type Side = 'source' | 'target';

export interface ProjectMode {
  /** Takes the project's one write lock. */
  write?: boolean;
  /** Writes, and makes the project if there is none. A new project comes to exist only when it is closed. */
  create?: boolean;
}

/** What was asked for at training. It holds for later trainings too. */
export interface ProjectSettings {
  seed?: number;
  /** Defaults to 40, and to fewer for a small corpus. */
  topics?: number;
  /** Of the language model. Defaults to 4. */
  order?: number;
  /** On by default where the source language has it; never with tokenised text or supplied alignments. */
  splitCompounds?: boolean;
  /** On by default where the source language has it; never with tokenised text or supplied alignments. */
  reorderClauses?: boolean;
}

export class Project {
  readonly db: Connection;
  readonly isWritable: boolean;
  private readonly lock?: Connection;
  private readonly isDraft: boolean = false;
  /** The outermost folder that was made for a new project. */
  private readonly madeFolder?: string;
  private isLearning = false;
  private seenVersion?: unknown;

  constructor(
    readonly folder: string,
    { create = false, write = false }: ProjectMode,
  ) {
    const file = join(folder, DATABASE_FILE);
    if (!create && !existsSync(file)) {
      const fault = existsSync(folder) ? `not a genrewise project: it has no ${DATABASE_FILE}` : 'no such project';
      throw new InputError(`${fault}; make one with "genrewise import" or "genrewise build"`, { file: folder });
    }
    this.isWritable = write || create;
    if (create) this.madeFolder = mkdirSync(resolve(folder), { recursive: true });
    if (this.isWritable) this.lock = takeWriteLock(join(folder, LOCK_FILE));
    try {
      this.isDraft = create && !existsSync(file);
      if (this.isDraft) rmSync(join(folder, DRAFT_FILE), { force: true });
      this.db = this.isDraft ? createDatabase(join(folder, DRAFT_FILE)) : openDatabase(file, this.isWritable);
    } catch (error) {
      this.release(false);
      throw error;
    }
  }

  get hasLanguages(): boolean {
    return this.field('source_language') !== null;
  }

  get languages(): Record<Side, string> {
    if (!this.hasLanguages) {
      throw new InputError('the project has no parallel text; add some with "genrewise import"', { file: this.folder });
    }
    return { source: this.field('source_language') as string, target: this.field('target_language') as string };
  }

  get tokenized(): boolean {
    return this.field('tokenized') === 1;
  }

  get settings(): ProjectSettings {
    return JSON.parse(this.field('settings') as string);
  }

  /** Lets a reader add learnt pairs, each of which then survives a loss of power too. */
  allowLearning(): void {
    if (this.isLearning) return;
    setAccess(this.db, true);
    this.db.pragma('synchronous = FULL');
    this.isLearning = true;
  }

  /** Whether another connection has written since the last call. The first call says yes. */
  hasChanged(): boolean {
    const version = this.db.pragma('data_version', { simple: true });
    if (version === this.seenVersion) return false;
    this.seenVersion = version;
    // The writer may have migrated the file.
    setAccess(this.db, this.isWritable || this.isLearning);
    return true;
  }

  /** With `succeeded` false, a project that this call was making is taken away again. */
  close(succeeded: boolean = true): void {
    if (!this.db.open) return;
    closeDatabase(this.db);
    this.release(succeeded);
  }

  private field(column: string): unknown {
    return this.db.prepare(`SELECT ${column} FROM project`).pluck().get();
  }

  private release(succeeded: boolean): void {
    const draft = join(this.folder, DRAFT_FILE);
    try {
      if (this.isDraft && succeeded) renameSync(draft, join(this.folder, DATABASE_FILE));
      else if (this.isDraft) rmSync(draft, { force: true });
    } finally {
      this.lock?.close();
    }
    if (!this.isDraft || succeeded) return;
    rmSync(join(this.folder, LOCK_FILE), { force: true });
    if (this.madeFolder !== undefined) removeEmptyFolders(resolve(this.folder), this.madeFolder);
  }
}

function removeEmptyFolders(innermost: string, outermost: string): void {
  try {
    for (let folder = innermost; folder !== dirname(outermost); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // Someone else has put a file there since, so the folder stays.
  }
}

export function openProject(folder: string, mode: ProjectMode = {}): Project {
  try {
    return new Project(folder, mode);
  } catch (error) {
    throw explainProjectError(error, folder);
  }
}

/** Opens a project for `work` and closes it. Faults of the disk or the database become an `InputError`. */
export async function withProject<Result>(
  folder: string,
  mode: ProjectMode,
  work: (project: Project) => Result | Promise<Result>,
): Promise<Result> {
  const project = openProject(folder, mode);
  try {
    const result = await work(project);
    project.close();
    return result;
  } catch (error) {
    project.close(false);
    throw explainProjectError(error, folder);
  }
}
