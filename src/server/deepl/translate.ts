import { createHmac, randomBytes } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { primaryLanguage } from '../../text/language.js';
import { type Download, Downloads, sendFile } from '../downloads.js';
import { read, strings } from '../fields.js';
import type { Service } from '../service.js';
import { uploadOf } from '../uploads.js';
import type { GlossaryStore } from './glossary-store.js';

/** There is no quota, but clients expect a number. */
const CHARACTER_LIMIT = 1e12;

const optional = z
  .string()
  .nullish()
  .transform((value) => value || undefined);
const list = z
  .union([z.string(), z.array(z.string())])
  .nullish()
  .transform((value) => [value ?? []].flat().flatMap((item) => item.match(/[^,\s]+/g) ?? []));

const JOB = z.object({
  source_lang: optional,
  target_lang: z.string().min(1),
  glossary_id: list,
  glossary_ids: list,
  formality: z.enum(['default', 'prefer_more', 'prefer_less'], "it follows the project's own text").nullish(),
});
const TRANSLATE = JOB.extend({
  text: strings,
  context: optional,
  tag_handling: z.enum(['xml', 'html']).nullish(),
  ignore_tags: list,
  splitting_tags: list,
  non_splitting_tags: list,
});

export function translateRoutes(service: Service, glossaries: GlossaryStore): Hono {
  const [downloads, secret] = [new Downloads(), randomBytes(32)];
  const keyOf = (id: string): string => createHmac('sha256', secret).update(id).digest('hex');

  async function downloadOf(c: Context): Promise<Download> {
    const { document_key } = await read(c, z.object({ document_key: z.string() }));
    const id = c.req.param('id') as string;
    return downloads.get(document_key === keyOf(id) ? id : '');
  }

  return new Hono()
    .on(['GET', 'POST'], '/usage', (c) =>
      c.json({ character_count: service.characters, character_limit: CHARACTER_LIMIT }),
    )
    .on(['GET', 'POST'], '/translate', async (c) => {
      const fields = await read(c, TRANSLATE);
      const languages = { from: fields.source_lang, to: fields.target_lang };
      const reply = (texts: string[], from: string): Response =>
        c.json({
          translations: texts.map((text, at) => ({
            text,
            detected_source_language: primaryLanguage(from).toUpperCase(),
            billed_characters: [...fields.text[at]].length,
          })),
        });
      if (service.isWeblateProbe(languages, fields.text)) return reply(fields.text, 'en');
      const direction = service.direction(languages, fields.text.join('\n'));
      const translated = await service.translateTexts(direction, fields.text, {
        format: fields.tag_handling ?? 'text',
        ignored: fields.ignore_tags,
        splitting: fields.splitting_tags,
        joining: fields.non_splitting_tags,
        context: fields.context,
        terms: await glossaries.termsOf([...fields.glossary_id, ...fields.glossary_ids], direction),
      });
      return reply(
        translated.map(({ text }) => text),
        direction.from,
      );
    })
    .post('/document', async (c) => {
      const fields = await read(c, JOB.extend({ file: z.file(), filename: optional }));
      const file = fields.file as File;
      const direction = service.direction({ from: fields.source_lang, to: fields.target_lang }, await file.text());
      const terms = await glossaries.termsOf([...fields.glossary_id, ...fields.glossary_ids], direction);
      const upload = { ...(await uploadOf(file)), name: fields.filename ?? file.name };
      const { id } = downloads.start((await service.openFile(direction, upload, { terms })).translate);
      return c.json({ document_id: id, document_key: keyOf(id) });
    })
    .post('/document/:id', async (c) => {
      const { id: document_id, result } = await downloadOf(c);
      if (result instanceof Error) return c.json({ document_id, status: 'error', error_message: result.message });
      return c.json({ document_id, status: result ? 'done' : 'translating' });
    })
    .post('/document/:id/result', async (c) => {
      const { result, done } = await downloadOf(c);
      if (!result) throw new HTTPException(503, { message: 'the document is not ready' });
      return sendFile(c, await done);
    });
}
