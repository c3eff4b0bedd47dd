export interface Place {
  file?: string;
  /** Counted from 1. */
  line?: number;
  cause?: unknown;
}

/** `file:line`, as errors and warnings name a place. */
export function describePlace(file: string, line?: number): string {
  const name = file === '-' ? 'standard input' : file;
  return line === undefined ? name : `${name}:${line}`;
}

/** A fault in the user's files or data. The command prints its message and exits with 1. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly file?: string;
  readonly line?: number;

  /** The message is `problem` after its place. */
  constructor(
    readonly problem: string,
    { file, line, cause }: Place = {},
  ) {
    super(file === undefined ? problem : `${describePlace(file, line)}: ${problem}`, { cause });
    this.file = file;
    this.line = line;
  }
}

/** A request that makes no sense, whatever the files hold. The command prints its message and exits with 2. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

const SYSTEM_FAULTS: ReadonlyMap<string, string> = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['EISDIR', 'is a folder, not a file'],
  ['EEXIST', 'a file is in the way'],
  ['EACCES', 'permission denied'],
  ['EPERM', 'permission denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['EFBIG', 'the file is larger than the system allows'],
  ['ENAMETOOLONG', 'the name is too long'],
  ['Z_BUF_ERROR', 'the gzip data is truncated'],
  ['Z_DATA_ERROR', 'not valid gzip data'],
]);

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Restates a file-system or gzip fault as an `InputError`; any other error comes back as it is. */
export function explainFileError(error: unknown, file?: string): unknown {
  const fault = SYSTEM_FAULTS.get(errorCode(error) ?? '');
  if (fault === undefined) return error;
  return new InputError(fault, { file: file ?? (error as NodeJS.ErrnoException).path, cause: error });
}

/** Loads an optional package, or says how to install it. */
export async function loadOptional<Module>(
  name: string,
  purpose: string,
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    // The codes of `import` and `require` differ by a prefix.
    if (!errorCode(cause)?.endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new InputError(`${purpose} needs an optional package. Install it with: npm install ${name}`, { cause });
  }
}
