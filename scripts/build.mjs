// Bundles the command, the library and the worker tasks into dist/. With --types it also writes declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const tasks = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.task.ts'))
  .map((file) => ({ in: join('src', file), out: `tasks/${basename(file, '.task.ts')}` }));

for (const folder of ['chunks', 'tasks']) rmSync(join('dist', folder), { recursive: true, force: true });
await build({
  entryPoints: [
    { in: 'src/cli/main.ts', out: 'cli' },
    { in: 'src/index.ts', out: 'index' },
    { in: 'src/parallel/thread.ts', out: 'thread' },
    ...tasks,
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Inlines numeric constants, which hot loops would otherwise read from module scope.
  minifySyntax: true,
  logLevel: 'warning',
});

if (process.argv.includes('--types')) {
  rmSync(join('dist', 'types'), { recursive: true, force: true });
  execFileSync(process.execPath, [join('node_modules', 'typescript', 'bin', 'tsc'), '--emitDeclarationOnly'], {
    stdio: 'inherit',
  });
}
