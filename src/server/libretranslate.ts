import { Hono } from 'hono';
import { z } from 'zod';
import { learnPairs } from '../engine/learn.js';
import { likelyLanguages } from '../text/detect-language.js';
import { UNDETERMINED_LANGUAGE } from '../text/language.js';
import { Downloads, sendFile } from './downloads.js';
import { read } from './fields.js';
import { languageName, listedCode } from './language-codes.js';
import type { Service, TranslatedText } from './service.js';
import { uploadOf } from './uploads.js';

const OWN_CODES: ReadonlyMap<string, string | undefined> = new Map([
  ['auto', undefined],
  ['pb', 'pt-BR'],
  ['zt', 'zh-Hant'],
]);

const text = z.string().min(1);
const language = text.transform((code) =>
  OWN_CODES.has(code.toLowerCase()) ? OWN_CODES.get(code.toLowerCase()) : code,
);
const LANGUAGES = z.object({ source: language, target: language.pipe(text) });
const TRANSLATE = LANGUAGES.extend({
  q: z.union([text, z.array(z.string()).min(1)]),
  format: z.enum(['text', 'html', '']).nullish(),
  alternatives: z.coerce.number().int().min(0).max(100).default(0),
});

const detected = (q: string): { language: string; confidence: number }[] =>
  likelyLanguages(q).map(({ language, score }) => ({ language, confidence: Math.round(100 * score) }));

/** Only a text of one segment has any. */
function alternativesOf({ segments }: TranslatedText): string[] {
  const others = segments.length === 1 ? segments[0].candidates?.map(({ text }) => text) : [];
  return (others ?? []).filter((other) => other !== segments[0].text);
}

export function libreTranslateRoutes(service: Service): Hono {
  const downloads = new Downloads();
  return new Hono()
    .get('/languages', (c) => {
      const pairs = service.directions.map(({ from, to }) => [listedCode(from), listedCode(to)]);
      const targetsOf = (code: string): string[] => pairs.filter(([from]) => from === code).map(([, to]) => to);
      return c.json(
        [...new Set(pairs.flat())].map((code) => ({ code, name: languageName(code), targets: targetsOf(code) })),
      );
    })
    .post('/detect', async (c) => {
      const [likeliest = { language: UNDETERMINED_LANGUAGE, confidence: 0 }] = detected(
        (await read(c, z.object({ q: text }))).q,
      );
      return c.json([likeliest]);
    })
    .post('/translate', async (c) => {
      const { q, source: from, target: to, format, alternatives } = await read(c, TRANSLATE);
      const texts = [q].flat();
      if (service.isWeblateProbe({ from, to }, texts)) return c.json({ translatedText: q });
      const direction = service.direction({ from, to }, texts.join('\n'));
      const nBest = alternatives > 0 && format !== 'html' ? alternatives + 1 : undefined;
      const translated = await service.translateTexts(direction, texts, { format: format || 'text', nBest });
      const each = <Value>(values: Value[]): Value | Value[] => (Array.isArray(q) ? values : values[0]);
      const language = listedCode(direction.from);
      const sourceOf = (one: string): object => ({
        language,
        confidence: detected(one).find((likely) => language.startsWith(likely.language))?.confidence ?? 0,
      });
      return c.json({
        translatedText: each(translated.map(({ text }) => text)),
        detectedLanguage: from === undefined ? each(texts.map(sourceOf)) : undefined,
        alternatives:
          alternatives > 0 ? each(translated.map((one) => alternativesOf(one).slice(0, alternatives))) : undefined,
      });
    })
    .post('/suggest', async (c) => {
      const { q, s, source, target } = await read(c, LANGUAGES.extend({ q: text, s: text }));
      await learnPairs(service.directionToTeach({ from: source, to: target }).engine, [{ source: q, target: s }]);
      return c.json({ success: true });
    })
    .post('/translate_file', async (c) => {
      const { file, source, target } = await read(c, LANGUAGES.extend({ file: z.file() }));
      const upload = await uploadOf(file as File);
      const direction = service.direction({ from: source, to: target }, await (file as File).text());
      const { id, done } = downloads.start((await service.openFile(direction, upload)).translate);
      await done;
      return c.json({ translatedFileUrl: new URL(`/download_file/${id}`, c.req.url).href });
    })
    .get('/download_file/:id', async (c) => sendFile(c, await downloads.get(c.req.param('id')).done));
}
