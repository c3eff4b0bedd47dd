// Bundles the command, the library and the worker tasks into dist/. With --types it also writes declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';

const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });

const tasks = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.task.ts'))
  .map((file) => [`tasks/${basename(file, '.task.ts')}`, `./src/${file}`]);

// Installing all of `natural` would cost users 77 MB.
const stemmers = 'en de es fr it nl no pt ru sv uk'
  .split(' ')
  .map((language) => [
    `stemmers/${language}`,
    `natural/lib/natural/stemmers/porter_stemmer${language === 'en' ? '' : `_${language}`}.js`,
  ]);
// The German stemmer brings `stopwords-iso`, which states its licence only in its manifest.
const BUNDLED_LICENCES = ['natural/LICENSE.txt', 'stopwords-iso/package.json'];

for (const folder of ['chunks', 'tasks']) rmSync(join('dist', folder), { recursive: true, force: true });
await build({
  platform: 'node',
  input: {
    cli: './src/cli/main.ts',
    index: './src/index.ts',
    thread: './src/core/threads/thread.ts',
    ...Object.fromEntries([...tasks, ...stemmers]),
  },
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  // Hot loops would otherwise read numeric constants from other modules.
  optimization: { inlineConst: { mode: 'all', pass: 2 } },
  checks: { ineffectiveDynamicImport: false },
  output: { dir: 'dist', format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js' },
});
await build({ input: './src/server/browser/main.ts', output: { file: 'dist/page.js' } });
chmodSync(join('dist', 'cli.js'), 0o755);
const licenceOf = (file) => `${file}\n\n${readFileSync(join('node_modules', file), 'utf8')}`;
writeFileSync(join('dist', 'stemmers', 'LICENSES.txt'), BUNDLED_LICENCES.map(licenceOf).join('\n'));

if (process.argv.includes('--types')) {
  rmSync(join('dist', 'types'), { recursive: true, force: true });
  execFileSync(process.execPath, [join('node_modules', 'typescript', 'bin', 'tsc'), '--emitDeclarationOnly'], {
    stdio: 'inherit',
  });
}
