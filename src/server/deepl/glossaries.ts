import { parse } from 'csv-parse/sync';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { UsageError } from '../../core/errors.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { fieldsOf, read, validate } from '../fields.js';
import { type Dictionary, type Glossary, type GlossaryStore, isFor } from './glossary-store.js';

function rowsOf(text: string, format: 'tsv' | 'csv'): string[][] {
  const dialect = format === 'tsv' ? { delimiter: '\t', quote: false } : {};
  try {
    return parse(text, { ...dialect, bom: true, trim: true, skip_empty_lines: true, relax_column_count: true });
  } catch (cause) {
    throw new UsageError(`entries: ${(cause as Error).message}`, { cause });
  }
}

function entriesOf(text: string, format: 'tsv' | 'csv'): GlossaryEntry[] {
  return rowsOf(text, format).map(([source, target], at) => {
    if (!source || !target) throw new UsageError(`entries: entry ${at + 1} lacks a term or its translation`);
    return { source, target };
  });
}

const name = z.string().min(1);
const PAIR = z.object({ source_lang: name.toLowerCase(), target_lang: name.toLowerCase() });
const DICTIONARY = PAIR.extend({ entries: name, entries_format: z.enum(['tsv', 'csv']).default('tsv') }).transform(
  (fields): Dictionary => ({
    from: fields.source_lang,
    to: fields.target_lang,
    entries: entriesOf(fields.entries, fields.entries_format),
  }),
);

/** A form spells the list out, as `dictionaries[0].entries`. */
async function dictionariesOf(c: Context): Promise<Dictionary[]> {
  const fields = await fieldsOf(c);
  const spelt: Record<string, Record<string, unknown>> = {};
  for (const [key, value] of Object.entries(fields)) {
    const [, at, field] = /^dictionaries\[(\d+)\]\.(\w+)$/.exec(key) ?? [];
    if (field) spelt[at] = { ...spelt[at], [field]: value };
  }
  return validate(fields.dictionaries ?? Object.values(spelt), z.array(DICTIONARY));
}

async function dictionaryAsked(c: Context, { dictionaries }: Glossary): Promise<Dictionary> {
  const { source_lang: from, target_lang: to } = await read(c, PAIR);
  const dictionary = dictionaries.find((each) => isFor(each, { from, to }));
  if (!dictionary) throw new HTTPException(404, { message: 'the glossary has no dictionary for these languages' });
  return dictionary;
}

const replacing = (dictionaries: Dictionary[], added: Dictionary): Dictionary[] => [
  ...dictionaries.filter((each) => !isFor(each, added)),
  added,
];

function merging(dictionaries: Dictionary[], added: Dictionary): Dictionary[] {
  const entries = [...(dictionaries.find((each) => isFor(each, added))?.entries ?? []), ...added.entries];
  return replacing(dictionaries, {
    ...added,
    entries: [...new Map(entries.map((each) => [each.source, each])).values()],
  });
}

const asTsv = ({ entries }: Dictionary): string =>
  entries.map(({ source, target }) => `${source}\t${target}`).join('\n');
const summary = ({ from, to, entries }: Dictionary): object => ({
  source_lang: from,
  target_lang: to,
  entry_count: entries.length,
});

/** Version 2 knows only glossaries of one dictionary. */
function described(c: Context, { id, name, created, dictionaries }: Glossary): object {
  const common = { glossary_id: id, name, creation_time: created };
  if (c.req.path.startsWith('/v3')) return { ...common, dictionaries: dictionaries.map(summary) };
  return { ...common, ready: true, ...dictionaries.map(summary)[0] };
}

export function glossaryRoutes(store: GlossaryStore): Hono {
  const idOf = (c: Context): string => c.req.param('id') as string;
  const nameOf = async (c: Context): Promise<string> => (await read(c, z.object({ name }))).name;
  const both = new Hono()
    .get('/', async (c) => {
      const listed = (await store.list()).filter(
        (each) => c.req.path.startsWith('/v3') || each.dictionaries.length === 1,
      );
      return c.json({ glossaries: listed.map((each) => described(c, each)) });
    })
    .get('/:id', async (c) => c.json(described(c, await store.get(idOf(c)))))
    .delete('/:id', (c) => store.delete(idOf(c)).then(() => c.body(null, 204)));
  const version2 = new Hono()
    .route('/', both)
    .post('/', async (c) => c.json(described(c, await store.create(await nameOf(c), [await read(c, DICTIONARY)])), 201))
    .get('/:id/entries', async (c) => c.text((await store.get(idOf(c))).dictionaries.map(asTsv)[0] ?? ''));
  const version3 = new Hono()
    .route('/', both)
    .post('/', async (c) => {
      const dictionaries = (await dictionariesOf(c)).reduce(merging, []);
      return c.json(described(c, await store.create(await nameOf(c), dictionaries)), 201);
    })
    .patch('/:id', async (c) => {
      const [renamed, added] = [await read(c, z.object({ name: name.optional() })), await dictionariesOf(c)];
      const change = ({ dictionaries }: Glossary): object => ({
        ...renamed,
        dictionaries: added.reduce(merging, dictionaries),
      });
      return c.json(described(c, await store.update(idOf(c), change)));
    })
    .get('/:id/entries', async (c) => {
      const dictionary = await dictionaryAsked(c, await store.get(idOf(c)));
      return c.json({ dictionaries: [{ ...summary(dictionary), entries: asTsv(dictionary), entries_format: 'tsv' }] });
    })
    .put('/:id/dictionaries', async (c) => {
      const added = await read(c, DICTIONARY);
      await store.update(idOf(c), ({ dictionaries }) => ({ dictionaries: replacing(dictionaries, added) }));
      return c.json(summary(added));
    })
    .delete('/:id/dictionaries', async (c) => {
      const gone = await dictionaryAsked(c, await store.get(idOf(c)));
      await store.update(idOf(c), ({ dictionaries }) => ({
        dictionaries: dictionaries.filter((each) => !isFor(each, gone)),
      }));
      return c.body(null, 204);
    });
  return new Hono().route('/v2/glossaries', version2).route('/v3/glossaries', version3);
}
