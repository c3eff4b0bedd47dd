import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { afterAll, beforeAll } from 'vitest';
import { buildDemoProject } from '../support/demo-project.js';
import { cliPath, folderWith } from '../support/index.js';

const built = folderWith()('de-en');
beforeAll(() => buildDemoProject(built, '--rounds', '0', '--threads', '1'));

export function freshProject() {
  const folder = folderWith()('de-en');
  cpSync(built, folder, { recursive: true });
  return folder;
}

const running: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(running.map((stop) => stop())));

/** Runs the command until it prints its address. */
export async function serve(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [cliPath, ...args, '--port', '0'], { env: { ...process.env, ...env } });
  const ended = once(child, 'close').then(([status]) => status);
  const stop = (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  running.push(stop);
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const printed = await Promise.race([once(child.stdout, 'data'), ended]);
  if (!Array.isArray(printed)) throw new Error(log);
  const url = String(printed[0]).trim();
  const post = async (path: string, body: unknown, headers = {}) => {
    const isForm = body instanceof FormData || body instanceof URLSearchParams;
    const response = await fetch(url + path, {
      method: 'POST',
      headers: isForm ? headers : { 'Content-Type': 'application/json', ...headers },
      body: isForm ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
  return { url, post, stop, log: () => log };
}

export type Served = Awaited<ReturnType<typeof serve>>;
export const SENTENCE = 'Das Gericht entscheidet am Dienstag.';
export const TRANSLATION = 'The court will decide on Tuesday.';
export const fileOf = (name: string, text: string) => ({ name, base64: Buffer.from(text).toString('base64') });
