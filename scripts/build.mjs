// Bundles the command, the library and the worker tasks into dist/. With --types it also writes declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'rolldown';

/** Every run of the command loads these, and Node takes longer to find their many files than to run them. */
const BUNDLED_IN_COMMAND = ['commander', '@exodus/bytes'];

/**
 * The chunks that short runs need, which get bytecode. Each takes all that its modules import and no earlier chunk
 * holds, because finding many small files costs more than running them.
 */
const QUICK_CHUNKS = [
  { name: 'common', test: /src.cli.commands\.ts$/ },
  { name: 'input', test: /src.(formats.marks|parallel.(pool|task)|core.vocabulary|text.language)\.ts$/ },
  { name: 'signals', test: /src.(features.extract|core.write)\.ts$/ },
  { name: 'metrics', test: /src.evaluate.score-(files|tables)\.ts$/ },
];

const BYTECODE_CHUNKS = ['main', 'rolldown-runtime', ...QUICK_CHUNKS.map(({ name }) => name)];

/** Code that runs from bytecode cannot call `import()`. */
const requireInBytecode = {
  name: 'require-in-bytecode',
  renderChunk: (code, { name }) =>
    BYTECODE_CHUNKS.includes(name) ? code.replace(/\bimport\(("[^"]+")\)/g, '(async () => require($1))()') : null,
};

/**
 * Reads each import from another chunk once, into a constant. Read through a getter at every call, a function is not
 * inlined. This holds while no module exports a `let` and chunks do not require each other in a circle.
 */
const constantImports = {
  name: 'constant-imports',
  renderChunk(code) {
    let edited = code;
    for (const [statement, chunk] of code.matchAll(/^const (require_[\w$]+) = require\("\.\/.*;$/gm)) {
      const uses = new RegExp(`\\b${chunk.replaceAll('$', '\\$')}\\.([\\w$]+)`, 'g');
      const names = new Set([...code.matchAll(uses)].map(([, name]) => name));
      const constants = [...names].map((name) => `const ${chunk}__${name} = ${chunk}.${name};`);
      edited = edited
        .replace(uses, (_, name) => `${chunk}__${name}`)
        .replace(statement, () => statement + constants.join(''));
    }
    return edited;
  },
};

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
  output: { dir: 'dist/library', format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js' },
};

// CommonJS chunks load several times as fast as ES modules, which decides how long a small job takes.
const command = {
  ...common,
  input: './src/cli/main.ts',
  plugins: [requireInBytecode, constantImports],
  external: (id) => isPackage(id) && !BUNDLED_IN_COMMAND.some((name) => id.startsWith(name)),
  output: {
    dir: 'dist/command',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    charset: 'ascii',
    minify: { compress: false, mangle: false },
    codeSplitting: { groups: QUICK_CHUNKS },
  },
};

const launcher = { ...common, input: './src/cli/launch.ts', output: { file: 'dist/cli.js', format: 'cjs' } };

/** For the launcher, which must wrap the source and name the file in the same way. */
function writeBytecode(file) {
  // Otherwise V8 compiles a function only at its first call.
  setFlagsFromString('--no-lazy');
  const script = new Script(`(function(exports,require,__filename,__dirname){${readFileSync(file, 'utf8')}\n})`, {
    filename: basename(file),
  });
  setFlagsFromString('--lazy');
  writeFileSync(`${file}.${process.version}-${process.platform}-${process.arch}.bytecode`, script.createCachedData());
}

for (const folder of ['command', 'library/chunks', 'library/tasks'])
  rmSync(join('dist', folder), { recursive: true, force: true });
const [{ output: chunks }] = await Promise.all([build(command), build(launcher), build(library)]);
for (const { name, fileName } of chunks)
  if (BYTECODE_CHUNKS.includes(name)) writeBytecode(join('dist', 'command', fileName));
chmodSync(launcher.output.file, 0o755);
// As an ES module, the launcher would first have to start Node's loader for those.
writeFileSync(join('dist', 'package.json'), '{ "type": "commonjs" }\n');
writeFileSync(join('dist', 'library', 'package.json'), '{ "type": "module" }\n');
const licenceOf = (name) => `${name}\n\n${readFileSync(join('node_modules', name, 'LICENSE'), 'utf8')}`;
writeFileSync(join('dist', 'command', 'LICENSES.txt'), BUNDLED_IN_COMMAND.map(licenceOf).join('\n'));

if (process.argv.includes('--types')) {
  rmSync(join('dist', 'library', 'types'), { recursive: true, force: true });
  execFileSync(process.execPath, [join('node_modules', 'typescript', 'bin', 'tsc'), '--emitDeclarationOnly'], {
    stdio: 'inherit',
  });
}
