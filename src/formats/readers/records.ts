import { InputError } from '../../core/errors.js';
import type { ReaderOptions, Unit } from '../types.js';
import { type Layout, layoutOf, unitOf } from './columns.js';
import { confirmLayout } from './text-field.js';

export type DataRecord = Record<string, unknown>;

const MAX_LAYOUTS = 1000;

const withDigits = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);

/** Keys and values, with `translation: {…}` and `references: […]` spread out like columns. */
function columnsOf(record: DataRecord, textField?: string): [string[], unknown[]] {
  const [keys, values]: [string[], unknown[]] = [[], []];
  for (const key in record) {
    const value = record[key];
    if (typeof value === 'object' && value !== null && /^(?:translations?|references)$/i.test(key)) {
      for (const [inner, text] of Object.entries(value)) {
        keys.push(Array.isArray(value) ? 'reference' : inner);
        // A null translation is absent, which differs from an empty one.
        if (text === null) keys.pop();
        else values.push(text);
      }
    } else {
      keys.push(key);
      values.push(value);
    }
  }
  const nested = textField?.includes('.')
    ? textField.split('.').reduce<unknown>((value, key) => (value as DataRecord | undefined)?.[key], record)
    : undefined;
  return nested === undefined ? [keys, values] : [keys.concat(textField as string), [...values, nested]];
}

function lackOfText(keys: string[], { purpose, textField }: ReaderOptions): string {
  const found = keys.slice(0, 12).join(', ').slice(0, 200) || 'no keys';
  if (textField !== undefined) return `expected "${textField}", but found ${found}`;
  const advice = purpose === 'documents' ? '; name the text with --text-field' : '';
  return `expected "text", "source" and "target", or "translation", but found ${found}${advice}`;
}

/** Makes units of the records of one file. `json` is the record as it was written. */
export function recordReader(
  file: string,
  options: ReaderOptions,
): (record: DataRecord, line: number, json?: string) => Unit {
  const layouts = new Map<string, Layout>();
  const newLayout = (keys: string[], values: unknown[], line: number): Layout => {
    const layout = layoutOf(keys, options);
    if (layout.texts.length === 0) throw new InputError(lackOfText(keys, options), { file, line });
    const cells = values.map((value) => (typeof value === 'string' ? value : ''));
    return options.purpose === 'documents' ? confirmLayout(layout, keys, [cells], options, { file, line }) : layout;
  };
  return (record, line, json) => {
    const [keys, values] = columnsOf(record, options.textField);
    const signature = keys.join('\0');
    const layout = layouts.get(signature) ?? newLayout(keys, values, line);
    if (layouts.size < MAX_LAYOUTS) layouts.set(signature, layout);
    const cell = (at: number): string => {
      const value = values[at] ?? '';
      if (typeof value === 'string') return value;
      if (typeof value === 'object') {
        if (!layout.texts.some((column) => column.at === at)) return JSON.stringify(value, withDigits);
        throw new InputError(`"${keys[at]}" must be a string`, { file, line });
      }
      // Ids of posts often have more digits than a number keeps.
      const isRounded = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
      const digits = isRounded
        ? json?.match(/(?<=:\s{0,9})-?\d{16,}/g)?.find((text) => Number(text) === value)
        : undefined;
      return digits ?? String(value);
    };
    return unitOf(layout, cell, line);
  };
}
