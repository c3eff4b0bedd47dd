import { text } from 'node:stream/consumers';
import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { primaryLanguage } from '../../text/language.js';
import { fieldsOf } from '../fields.js';
import { languageName, listedCode } from '../language-codes.js';
import type { Service } from '../service.js';

/** The clients refuse these targets without a region. */
const REGIONS: Partial<Record<string, string[]>> = { en: ['en-US', 'en-GB'], pt: ['pt-PT', 'pt-BR'] };

/** The Python client sends a form with its GET, which only the socket still has. */
async function listWanted(c: Context<{ Bindings: HttpBindings }>): Promise<unknown> {
  const hasForm = c.req.method === 'GET' && c.req.header('Content-Length') !== undefined;
  const inForm = hasForm ? new URLSearchParams(await text(c.env.incoming)).get('type') : null;
  return inForm ?? (await fieldsOf(c)).type;
}

export function languageRoutes({ directions }: Service): Hono<{ Bindings: HttpBindings }> {
  const sources = new Set(directions.map(({ from }) => primaryLanguage(from)));
  const targets = new Set(directions.flatMap(({ to }) => [primaryLanguage(to), ...(REGIONS[to] ?? [listedCode(to)])]));
  const pairs = directions.map(({ from, to }) => ({
    source_lang: primaryLanguage(from),
    target_lang: primaryLanguage(to),
  }));
  return new Hono<{ Bindings: HttpBindings }>()
    .on(['GET', 'POST'], '/v2/languages', async (c) => {
      const isTarget = (await listWanted(c)) === 'target';
      const codes = [...(isTarget ? targets : sources)];
      const formality = isTarget ? { supports_formality: false } : {};
      return c.json(codes.map((code) => ({ language: code.toUpperCase(), name: languageName(code), ...formality })));
    })
    .get('/v3/languages', (c) =>
      c.json(
        [...new Set([...sources, ...targets])].map((lang) => ({
          lang,
          name: languageName(lang),
          usable_as_source: sources.has(lang),
          usable_as_target: targets.has(lang),
          status: 'stable',
          features: {},
        })),
      ),
    )
    .get('/v2/glossary-language-pairs', (c) => c.json({ supported_languages: pairs }));
}
