import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/index.js';

const FENCED = /^```(.*)\n([\s\S]*?)^```$/gm;

export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const textOf = (page: string) => readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');

export const proseOf = (page: string) => textOf(page).replace(FENCED, '');

/** `kind` is what follows the opening fence, such as `sh run`. */
export const blocksOf = (page: string) => [...textOf(page).matchAll(FENCED)].map(([, kind, code]) => ({ kind, code }));
