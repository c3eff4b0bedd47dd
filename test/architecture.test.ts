import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, it } from 'vitest';
import { root } from './support/index.js';

const section = readFileSync(join(root, 'docs', 'architecture.md'), 'utf8').split('\n## ')[1];
const ORDER = [...section.matchAll(/^\| ?`(\w+)`/gm)].map(([, folder]) => folder);

const files = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => file.endsWith('.ts') && file !== 'index.ts');

const imports = files.flatMap((file) =>
  [...readFileSync(join(root, 'src', file), 'utf8').matchAll(/(?:from |import\(\s*)'(\.[^']+)'/g)].map(([, path]) => ({
    file,
    imported: posix.join(posix.dirname(file), path),
  })),
);

const folderOf = (file: string) => file.split('/')[0];

it('the architecture page lists every folder', () => {
  expect([...new Set(files.map(folderOf))].sort()).toEqual(ORDER.toSorted());
});

it('a folder imports only from those above it', () => {
  const rank = (file: string) => ORDER.indexOf(folderOf(file));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ file, imported }) => rank(imported) > rank(file))).toEqual([]);
});

it('only the library entry imports an index', () => {
  expect(imports.filter(({ imported }) => posix.basename(imported) === 'index.js')).toEqual([]);
});

it('the architecture page shows its example feature as it is', () => {
  const feature = readFileSync(join(root, 'src', 'backends', 'phrase', 'features', 'rarity.ts'), 'utf8');
  expect(readFileSync(join(root, 'docs', 'architecture.md'), 'utf8')).toContain(feature);
});
