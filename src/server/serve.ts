import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { checkLists, checkOptions, NAME, wholeNumber } from '../core/checks.js';
import { errorCode, InputError, UsageError } from '../core/errors.js';
import { silentReporter } from '../core/options.js';
import type { OpenSystemOptions } from '../engine/translate.js';
import { createApp } from './app.js';
import { isLoopback } from './guards.js';
import { Service } from './service.js';

export interface ServerOptions extends OpenSystemOptions {
  /** Defaults to 5000. With 0, a free one is chosen. */
  port?: number;
  /** The address to listen on. Defaults to 127.0.0.1. */
  host?: string;
  /** What clients must send. Any address but loopback needs one. */
  key?: string;
}

export interface Server {
  url: string;
  /** Finishes the requests in hand, then stops the engines. */
  close(): Promise<void>;
}

const IDLE_SWEEP_MS = 50;
const LISTEN_FAULTS: Partial<Record<string, string>> = {
  EADDRINUSE: 'the port is in use; choose another with --port',
  EACCES: 'permission denied; choose another --port',
};

async function stopListening(http: HttpServer): Promise<void> {
  // A client keeps its connection open after its last answer.
  const sweep = setInterval(() => http.closeIdleConnections(), IDLE_SWEEP_MS);
  await once(http.close(), 'close');
  clearInterval(sweep);
}

/** Serves projects over HTTP from warm engines. It resolves once requests are answered. */
export async function startServer(projects: string[], options: ServerOptions = {}): Promise<Server> {
  checkLists({ projects });
  checkOptions(options, { port: wholeNumber(0, 65_535), host: NAME, key: NAME });
  const { port = 5000, host = '127.0.0.1', key, reporter = silentReporter } = options;
  if (key === undefined && !isLoopback(host)) {
    throw new UsageError(`other machines can reach ${host}, so the server needs a key; set GENREWISE_KEY`);
  }
  const service = await Service.open(projects, options);
  const { fetch } = createApp(service, { key, reporter });
  const http = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as HttpServer;
  try {
    await once(http.listen(port, host), 'listening');
  } catch (cause) {
    await service.close();
    const fault = LISTEN_FAULTS[errorCode(cause) ?? ''] ?? 'it is no address of this machine';
    throw new InputError(`cannot listen on ${host}, port ${port}: ${fault}`, { cause });
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`,
    close: () => stopListening(http).then(() => service.close()),
  };
}
