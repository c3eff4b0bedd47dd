#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { errorCode, explainFileError, InputError, UsageError } from '../core/errors.js';
import { packagePath } from '../core/package-files.js';
import { addCommands } from './commands.js';

/** A queue's URL may be given in the wrong place, and then messages quote it. As a path it may have lost a slash. */
const printError = (message: string): void =>
  void process.stderr.write(message.replace(/(\b(?:rediss?|https?):\/+[^\s:/]*:)\S*@/gi, '$1***@'));

function reportFailure(failure: unknown): number {
  if (failure instanceof CommanderError) return failure.exitCode === 0 ? 0 : 2;
  const error = explainFileError(failure);
  if (!(error instanceof InputError || error instanceof UsageError)) throw error;
  printError(`error: ${error.message}\n`);
  return error instanceof UsageError ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : reportFailure(error)));

const { version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const program = new Command('genrewise').description(description).version(version).exitOverride();
program.configureOutput({ outputError: printError });
addCommands(program);

program.parseAsync().catch((failure: unknown) => {
  process.exitCode = reportFailure(failure);
});
