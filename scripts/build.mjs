// Bundles the command, the library and the worker tasks into dist/. With --types it also writes declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { build } from 'rolldown';

/** Every run of the command loads these, and Node takes longer to find their many files than to run them. */
const BUNDLED_IN_COMMAND = ['commander', '@exodus/bytes'];

// The bundler's own helpers are named like a package.
const isPackage = (id) => !id.startsWith('.') && !isAbsolute(id) && !id.includes('@oxc-project/runtime');
const common = {
  platform: 'node',
  // Hot loops would otherwise read numeric constants from other modules.
  optimization: { inlineConst: { mode: 'all', pass: 2 } },
  checks: { ineffectiveDynamicImport: false },
};

const tasks = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.task.ts'))
  .map((file) => [`tasks/${basename(file, '.task.ts')}`, `./src/${file}`]);
const library = {
  ...common,
  input: { index: './src/index.ts', thread: './src/parallel/thread.ts', ...Object.fromEntries(tasks) },
  external: isPackage,
  output: { dir: 'dist', format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js' },
};

// CommonJS chunks load several times as fast as ES modules, which decides how long a small job takes.
const command = {
  ...common,
  input: './src/cli/main.ts',
  external: (id) => isPackage(id) && !BUNDLED_IN_COMMAND.some((name) => id.startsWith(name)),
  output: {
    dir: 'dist/command',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    minify: { compress: false, mangle: false },
  },
};

for (const folder of ['chunks', 'command', 'tasks']) rmSync(join('dist', folder), { recursive: true, force: true });
await Promise.all([build(library), build(command)]);
writeFileSync(
  join('dist', 'cli.js'),
  "#!/usr/bin/env node\nprocess.getBuiltinModule('node:module').createRequire(import.meta.url)('./command/main.cjs');\n",
  { mode: 0o755 },
);
const licenceOf = (name) => `${name}\n\n${readFileSync(join('node_modules', name, 'LICENSE'), 'utf8')}`;
writeFileSync(join('dist', 'command', 'LICENSES.txt'), BUNDLED_IN_COMMAND.map(licenceOf).join('\n'));

if (process.argv.includes('--types')) {
  rmSync(join('dist', 'types'), { recursive: true, force: true });
  execFileSync(process.execPath, [join('node_modules', 'typescript', 'bin', 'tsc'), '--emitDeclarationOnly'], {
    stdio: 'inherit',
  });
}
