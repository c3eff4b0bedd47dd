import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sharedData } from './harness.js';

export const GENRES = ['news', 'chat', 'talks', 'software', 'social'];
const SUFFIXES = ['de', 'en', 'docs'];

/** Stems of plain files. `dev` and `test` hold the five genres one after another. */
export interface EngineData {
  train: string;
  dev: string;
  test: string;
}

export function readLines(path: string): string[] {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').slice(0, -1);
}

export function writeLines(path: string, lines: string[]): string {
  writeFileSync(path, lines.map((line) => `${line}\n`).join(''));
  return path;
}

/** BENCH_EVERY=50 keeps every fiftieth line, for trying out a change to the benchmark. */
export function setLines(name: string): string[] {
  const every = Number(process.env.BENCH_EVERY ?? 1);
  return readLines(sharedData('de-en', name)).filter((_, index) => index % every === 0);
}

export function unpackEngineData(scratch: string): EngineData {
  const [train, dev, test] = ['train', 'dev', 'test'].map((name) => join(scratch, name));
  for (const suffix of SUFFIXES) {
    const joined = (set: string): string[] => GENRES.flatMap((genre) => setLines(`${set}.${genre}.${suffix}`));
    writeLines(`${train}.${suffix}`, setLines(`train.${suffix}.gz`));
    writeLines(`${dev}.${suffix}`, joined('dev'));
    writeLines(`${test}.${suffix}`, joined('test'));
  }
  return { train, dev, test };
}

/** The stems of the five dev sets. */
export function unpackDevSets(scratch: string): string[] {
  return GENRES.map((genre) => {
    const name = `dev.${genre}`;
    for (const suffix of SUFFIXES) writeLines(join(scratch, `${name}.${suffix}`), setLines(`${name}.${suffix}`));
    return join(scratch, name);
  });
}
