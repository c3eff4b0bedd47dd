import { isIP } from 'node:net';
import { unescape as decode } from 'node:querystring';
import type { Redis, RedisOptions } from 'ioredis';
import { InputError, loadOptional, UsageError } from '../errors.js';
import type { Reporter } from '../options.js';

const PASSWORD_VARIABLE = 'GENREWISE_QUEUE_PASSWORD';
const DEFAULT_PORT = 6379;
const CONNECT_SECONDS = 4;
const RECONNECT_MS = 500;

/** A Redis or Valkey server. While it is away, commands wait for it to come back. */
export interface QueueServer {
  /** Its address, without credentials. */
  name: string;
  client: Redis;
  bullmq: typeof import('bullmq');
  /** Restates a fault of the server or the connection. It has no `cause`, since that can hold the password. */
  explain(error: unknown): InputError;
}

/** A password with a raw `/`, `?` or `#` would be read as part of the address, and shown. So the form is strict. */
const URL_FORM = /^rediss?:\/\/(?:[^/?#]*@)?[^/?#@]+(?:\/\d*)?$/i;

function parseQueueUrl(text: string): { name: string; settings: RedisOptions } {
  if (!URL_FORM.test(text) || !URL.canParse(text)) {
    throw new UsageError(
      '--queue takes redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS; percent-encode any / ? or # in the password',
    );
  }
  const { protocol, hostname, port, pathname, username, password } = new URL(text);
  const host = hostname.replace(/^\[|\]$/g, '');
  const settings = {
    host,
    port: Number(port || DEFAULT_PORT),
    db: Number(pathname.slice(1)),
    username: decode(username),
    password: decode(password) || process.env[PASSWORD_VARIABLE],
    // Hosted servers route by this name, which Node sends only if told. It may not be an address.
    tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
  return { name: `${protocol}//${hostname}:${settings.port}${pathname}`, settings };
}

/** Settles with the first fault or with the connection, whichever comes first. */
function firstContact(client: Redis): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`no answer in ${CONNECT_SECONDS} seconds`)), CONNECT_SECONDS * 1000).unref();
    client.on('error', reject);
    client.connect().then(resolve, reject);
  });
}

/** Connects, or fails within seconds. A connection that is lost later is restored. */
export async function connectToQueue(url: string, reporter: Reporter): Promise<QueueServer> {
  const { name, settings } = parseQueueUrl(url);
  const [bullmq, { Redis: Client }] = await loadOptional('bullmq ioredis', '--queue', () =>
    Promise.all([import('bullmq'), import('ioredis')]),
  );
  const explain = (error: unknown): InputError => {
    // A name with several addresses fails with a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    const fault = /^(?:WRONGPASS|NOAUTH)/.test(message)
      ? `the password is wrong or missing; give it in the URL or in ${PASSWORD_VARIABLE}`
      : message || String(code);
    const { password } = settings;
    return new InputError(`cannot use the queue at ${name}: ${password ? fault.replaceAll(password, '***') : fault}`);
  };
  const client = new Client({
    ...settings,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (): number => RECONNECT_MS,
    disconnectTimeout: 0,
  });
  try {
    await firstContact(client);
  } catch (error) {
    client.disconnect();
    throw explain(error);
  }
  let isAway = false;
  client.on('reconnecting', () => {
    if (!isAway) reporter.warn(`lost the connection to ${name}; waiting for it to come back`);
    isAway = true;
  });
  client.on('ready', () => {
    if (isAway) reporter.note(`Connected to ${name} again`);
    isAway = false;
  });
  return { name, client, bullmq, explain };
}
