import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { InputError, type Place } from '../core/errors.js';
import { parseDecimal } from '../core/numbers.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';
import { holdLines } from '../formats/limits.js';

export interface MosesFeature {
  type: string;
  name: string;
  settings: Map<string, string>;
  weights: number[];
  place: Place;
}

/** The parts of a `moses.ini`: its features, and the lines of every other section. */
export interface MosesConfig {
  features: MosesFeature[];
  sections: Map<string, { text: string; place: Place }[]>;
}

/** A system is a project folder, or else a file. */
export const isMosesConfig = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isFile() ?? false;

export function numberAt(text: string, place: Place): number {
  const value = parseDecimal(text);
  if (!Number.isFinite(value)) throw new InputError(`"${text}" is not a number`, place);
  return value;
}

export async function readMosesConfig(file: string, options: ReadOptions): Promise<MosesConfig> {
  const sections: MosesConfig['sections'] = new Map();
  let section: { text: string; place: Place }[] | undefined;
  for (const [at, line] of (await holdLines(readLineBatches(file, options), file)).entries()) {
    const text = line.replace(/#.*/s, '').trim();
    const place = { file, line: at + 1 };
    const name = /^\[(.+)\]$/.exec(text)?.[1].toLowerCase();
    if (name !== undefined) {
      section = sections.get(name) ?? [];
      sections.set(name, section);
    } else if (section && text !== '') section.push({ text, place });
    else if (text !== '')
      throw new InputError('expected a project folder, or a moses.ini that begins with a [section]', place);
  }
  if (!sections.has('feature')) {
    throw new InputError(
      'there is no [feature] section; update a file from before Moses 2 with convert-moses-ini-to-v2.perl',
      { file },
    );
  }

  const weights = new Map<string, number[]>();
  // One line of [weight-overwrite] may hold several features.
  const overwritten = (sections.get('weight-overwrite') ?? []).flatMap(({ text, place }) =>
    text.split(/\s(?=\S+=)/).map((part) => ({ text: part, place })),
  );
  for (const { text, place } of [...(sections.get('weight') ?? []), ...overwritten]) {
    const [, name, values] = /^(\S+?)\s*=(.*)$/.exec(text) ?? [];
    if (name === undefined) throw new InputError('expected "Name= weight …"', place);
    weights.set(
      name,
      (values.match(/\S+/g) ?? []).map((value) => numberAt(value, place)),
    );
  }
  const unnamed = new Map<string, number>();
  const features = (sections.get('feature') ?? []).map(({ text, place }) => {
    const [type, ...fields] = text.split(/\s+/);
    const settings = new Map(fields.map((field) => [field.split('=', 1)[0], field.slice(field.indexOf('=') + 1)]));
    const name = settings.get('name') ?? `${type}${unnamed.get(type) ?? 0}`;
    if (!settings.has('name')) unnamed.set(type, (unnamed.get(type) ?? 0) + 1);
    return { type, name, settings, weights: weights.get(name) ?? [], place };
  });
  return { features, sections };
}

/** A feature's file: beside the `moses.ini`, or else where Moses would look, and perhaps with `.gz` added. */
export function modelPath({ settings, place, name }: MosesFeature): string {
  const path = settings.get('path');
  if (path === undefined) throw new InputError(`${name} has no path`, place);
  const found = [resolve(dirname(place.file ?? ''), path), path]
    .flatMap((stem) => [stem, `${stem}.gz`])
    .find(existsSync);
  if (found === undefined) throw new InputError(`the file of ${name} is missing: ${path}`, place);
  return found;
}

/** The tables and language models that a system reads, if it is a `moses.ini`. */
export async function mosesModelFiles(path: string, options: ReadOptions): Promise<string[]> {
  if (!(await isMosesConfig(path))) return [];
  return (await readMosesConfig(path, options)).features.filter(({ settings }) => settings.has('path')).map(modelPath);
}
