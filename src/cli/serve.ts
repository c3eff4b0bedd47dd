import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { markUnfinished } from '../core/unfinished.js';
import type { ServerOptions } from '../server/serve.js';
import { addCommand, type CommonFlags, number, print, printJson } from './common.js';

export type ServeFlags = CommonFlags & ServerOptions;

export const addAddressFlags = (command: Command): Command =>
  command
    .option('--port <n>', 'port to serve on; 0 picks a free one (default: 5000)', number)
    .option('--host <address>', 'address to listen on; any but loopback needs GENREWISE_KEY (default: 127.0.0.1)');

/** Serves until a signal comes. The key is no flag, since other users can read a command line. */
async function serve(projects: string[], flags: ServeFlags): Promise<void> {
  const { startServer } = await import('../server/serve.js');
  const { url, close } = await startServer(projects, { ...flags, key: process.env.GENREWISE_KEY || undefined });
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  if (flags.json) printJson({ url });
  else print(url);
  await stopped;
  await close();
}

export async function serveDemo(folder: string | undefined, flags: ServeFlags): Promise<void> {
  const { runDemo } = await import('../experiment/demo/demo.js');
  const place = folder ?? mkdtempSync(join(tmpdir(), 'genrewise-demo-'));
  if (folder === undefined) markUnfinished(place);
  await runDemo({ ...flags, folder: place });
  flags.reporter.note('Open this address, and try: Das Gericht entscheidet am Dienstag.');
  await serve([place], flags);
}

export function addServeCommand(program: Command): void {
  const command = addCommand(
    program,
    'serve',
    'answer LibreTranslate and DeepL clients, and show a page',
    'serve de-en en-de',
  )
    .argument('<project...>', 'folders of the projects, one for each direction')
    .option('--system <name>', "system to use (default: each project's default)");
  addAddressFlags(command).action(serve);
}
