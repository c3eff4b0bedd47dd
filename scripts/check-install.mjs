// Installs the package outside the checkout as a user would, and uses it: `npm run check-install [-- tarball|git]`.
// The git install takes the last commit; the tarball takes the files as they are.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const RECIPE =
  'Preheat the oven. Mix the flour with the eggs and sugar, then stir in the milk and bake for 20 minutes.';

const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
// Running npm's own script needs no shell, which npm.cmd does on Windows.
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

const SOURCES = {
  tarball(folder) {
    npm(root, 'pack', '--loglevel=warn', '--pack-destination', folder);
    const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'));
    return join(folder, tarball);
  },
  git: () => `git+${pathToFileURL(root).href.replace(/\/$/, '')}`,
};

function checkCommand(folder) {
  const genrewise = (...args) => npm(folder, 'exec', '--no', '--', 'genrewise', ...args);
  assert.match(genrewise('demo', 'de-en'), /BLEU/);
  writeFileSync(join(folder, 'recipe.txt'), RECIPE);
  const tag = JSON.parse(genrewise('tag', 'recipe.txt', '--json', '--report', 'genres.html'));
  assert.equal(tag.genre, 'instruction');
}

function checkLibrary(folder) {
  copyFileSync(join(root, 'test', 'package', 'consumer.mts'), join(folder, 'consumer.mts'));
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', skipLibCheck: false };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.mts'] }));
  execFileSync(process.execPath, [join(root, 'node_modules', 'typescript', 'bin', 'tsc')], {
    cwd: folder,
    stdio: 'inherit',
  });
  assert.deepEqual(JSON.parse(node(folder, 'consumer.mjs')), { bleu: 100, from: 'de', lines: 2 });
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const folder = mkdtempSync(join(tmpdir(), 'genrewise install '));
  try {
    writeFileSync(join(folder, 'package.json'), '{"private": true}');
    npm(folder, 'install', SOURCES[way](folder));
    checkCommand(folder);
    checkLibrary(folder);
    console.log(`Installed from ${way}: the command and the library work.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
