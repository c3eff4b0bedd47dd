#!/usr/bin/env node
// The command's entry, built as CommonJS. Node 20 keeps no compiled code, and compiling is a third of a short run.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** Bytecode from another release or platform could crash V8. */
const BYTECODE = `${process.version}-${process.platform}-${process.arch}.bytecode`;

/** `require`, but a chunk runs from the bytecode that the build left beside it. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const file = join(import.meta.dirname, 'command', id);
  if (!require.cache[file] && existsSync(`${file}.${BYTECODE}`)) {
    const chunk = { id: file, filename: file, exports: {}, loaded: true };
    require.cache[file] = chunk as NodeJS.Module;
    const source = `(function(exports,require,__filename,__dirname){${readFileSync(file, 'utf8')}\n})`;
    const script = new Script(source, { filename: file, cachedData: readFileSync(`${file}.${BYTECODE}`) });
    script.runInThisContext()(chunk.exports, load, file, dirname(file));
  }
  return require.cache[file]?.exports ?? require(file);
}

load('./main.cjs');
