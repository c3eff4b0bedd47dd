import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

export const SERVER_PROGRAM = ['valkey-server', 'redis-server'].find((name) => !spawnSync(name, ['--version']).error);

export async function until(isMet: () => unknown, what: string) {
  for (const deadline = Date.now() + 120_000; !(await isMet()); await delay(10)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}

/** A program that runs beside the test, with all that it has printed so far. */
export function launch(program: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const ended = once(child, 'close').then(([status]) => status as number | null);
  const running = {
    child,
    ended,
    stdout: '',
    stderr: '',
    printed: (text: string) => until(() => (running.stdout + running.stderr).includes(text), `"${text}"`),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return ended;
    },
  };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      running[stream] += text;
    });
  }
  return running;
}

/** A loopback port that was open here a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real server on loopback that saves nothing by itself. */
export async function startServer(folder: string, port: number, ...settings: string[]) {
  const local = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', ''];
  const server = launch(SERVER_PROGRAM as string, [...local, ...settings]);
  await server.printed('Ready to accept connections');
  return server;
}
