import type { Context } from 'hono';
import { z } from 'zod';
import { UsageError } from '../core/errors.js';

type Fields = Record<string, unknown>;

async function bodyOf({ req }: Context): Promise<Fields> {
  try {
    if (!/json/i.test(req.header('Content-Type') ?? '')) return await req.parseBody({ all: true });
    return JSON.parse((await req.text()) || '{}');
  } catch (cause) {
    throw new UsageError('the body is not what its Content-Type says', { cause });
  }
}

/** Clients send the same fields as a query, a form or JSON. A repeated one is a list. */
export async function fieldsOf(c: Context): Promise<Fields> {
  const query = Object.entries(c.req.queries()).map(([name, values]) => [name, values.length > 1 ? values : values[0]]);
  return { ...Object.fromEntries(query), ...(c.req.method === 'GET' ? {} : await bodyOf(c)) };
}

export function validate<Schema extends z.ZodType>(fields: unknown, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(fields);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new UsageError(`${path.join('.')}: ${message}`);
}

export const read = async <Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.output<Schema>> =>
  validate(await fieldsOf(c), schema);

/** A form gives a list of one as the item itself. */
export const strings: z.ZodType<string[]> = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(z.string()).min(1),
);
