import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { InputError, UsageError } from '../core/errors.js';
import type { Reporter } from '../core/options.js';
import { apiRoutes } from './api.js';
import { deeplRoutes } from './deepl/routes.js';
import { limitBody, limitWaiting, refuseOtherSites, requireKey } from './guards.js';
import { libreTranslateRoutes } from './libretranslate.js';
import { pageRoutes } from './page.js';
import type { Service } from './service.js';

/** Where it happened, without the message, which may quote a user's text. */
const traceOf = ({ name, stack = '' }: Error): string =>
  [name, ...stack.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line))].join('\n');

export function createApp(service: Service, { key, reporter }: { key?: string; reporter: Reporter }): Hono {
  const app = new Hono({ strict: false });
  app.onError((error, c) => {
    const isRefusal = error instanceof InputError || error instanceof UsageError;
    const status = error instanceof HTTPException ? error.status : isRefusal ? 400 : 500;
    if (status === 500) reporter.warn(`a request failed with ${traceOf(error)}`);
    if (status === 429) c.header('Retry-After', '1');
    const message = status === 500 ? 'the server failed; its log says where' : error.message;
    return c.json(/^\/v[23]\//.test(c.req.path) ? { message } : { error: message }, status);
  });
  app.notFound(() => {
    throw new HTTPException(404, { message: 'there is nothing at this address' });
  });
  return app
    .use(refuseOtherSites({ hasKey: key !== undefined }))
    .get('/health', (c) => c.json({ status: 'ok' }))
    .route('/', pageRoutes())
    .use(limitWaiting(), limitBody, requireKey(key))
    .route('/', libreTranslateRoutes(service))
    .route('/', deeplRoutes(service))
    .route('/api', apiRoutes(service));
}
