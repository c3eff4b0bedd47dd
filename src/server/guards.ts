import { createHash, timingSafeEqual } from 'node:crypto';
import { isIPv4 } from 'node:net';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { fieldsOf } from './fields.js';

const MEBIBYTE = 2 ** 20;
const MOST_BYTES = { texts: MEBIBYTE, upload: 16 * MEBIBYTE };
const MOST_WAITING = { texts: 256, upload: 8 };

const UPLOAD_PATH = /^\/(?:translate_file|v2\/document|v[23]\/glossaries.*|api\/(?:check|file\/.*))$/;
/** LibreTranslate's clients ask for these with no key. The address of a download is itself a secret. */
const OPEN_PATH = /^\/(?:languages|download_file\/.*|api\/openapi\.json)$/;

const kindOf = ({ req }: Context): 'texts' | 'upload' =>
  req.method !== 'GET' && UPLOAD_PATH.test(req.path) ? 'upload' : 'texts';

export const isLoopback = (host: string): boolean =>
  /^(?:localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));

function isFromOtherSite({ req }: Context): boolean {
  const [site, origin] = [req.header('Sec-Fetch-Site'), req.header('Origin')];
  // The browser's own word holds behind a proxy too, which may change the Host header.
  if (site === 'same-origin') return false;
  if (origin !== undefined) return origin.replace(/^https?:\/\//, '') !== req.header('Host');
  return site !== undefined && site !== 'none' && !(req.method === 'GET' && req.path === '/');
}

/** Keeps out web pages: those of another origin, and, where no key stops them, those that point their name at us. */
export function refuseOtherSites({ hasKey }: { hasKey: boolean }): MiddlewareHandler {
  return (c, next) => {
    if (!hasKey && !isLoopback((c.req.header('Host') ?? '').replace(/:\d+$/, ''))) {
      throw new HTTPException(403, {
        message: 'a server with no key answers only to localhost and loopback addresses',
      });
    }
    if (isFromOtherSite(c))
      throw new HTTPException(403, { message: 'web pages of other origins may not use this server' });
    return next();
  };
}

export function limitWaiting(): MiddlewareHandler {
  const waiting = { texts: 0, upload: 0 };
  return async (c, next) => {
    const kind = kindOf(c);
    if (waiting[kind] >= MOST_WAITING[kind]) throw new HTTPException(429, { message: 'too many requests are waiting' });
    waiting[kind]++;
    await next().finally(() => waiting[kind]--);
  };
}

export const limitBody: MiddlewareHandler = (c, next) => {
  const maxSize = MOST_BYTES[kindOf(c)];
  const onError = (): never => {
    throw new HTTPException(413, { message: `the request is larger than ${maxSize / MEBIBYTE} MiB` });
  };
  // Asking for the body as a stream is slow, and is needed only where its length is not stated.
  if (c.req.header('Transfer-Encoding') !== undefined) return bodyLimit({ maxSize, onError })(c, next);
  return Number(c.req.header('Content-Length')) > maxSize ? onError() : next();
};

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

async function keyOf(c: Context): Promise<unknown> {
  const inHeader = /^(?:Bearer|DeepL-Auth-Key) +(.+)/i.exec(c.req.header('Authorization') ?? '')?.[1];
  return inHeader ?? (await fieldsOf(c)).api_key ?? (await fieldsOf(c)).auth_key;
}

export function requireKey(key: string | undefined): MiddlewareHandler {
  return async (c, next) => {
    if (key === undefined || OPEN_PATH.test(c.req.path)) return next();
    const given = await keyOf(c);
    if (timingSafeEqual(digestOf(String(given ?? '')), digestOf(key))) return next();
    // LibreTranslate alone takes a missing key for a bad request.
    const status = given || /^\/(?:v[23]|api)\//.test(c.req.path) ? 403 : 400;
    throw new HTTPException(status, { message: given ? 'the key is wrong' : 'this server needs a key' });
  };
}
