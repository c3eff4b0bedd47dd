#!/usr/bin/env node
// The command's entry, built as CommonJS. Node 20 keeps no compiled code, and compiling is a third of a short run.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** `require`, but a chunk runs from the bytecode that the build left beside it. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const file = join(import.meta.dirname, 'command', id);
  if (!require.cache[file] && existsSync(`${file}.bytecode`)) {
    const chunk = { id: file, filename: file, exports: {}, loaded: true };
    require.cache[file] = chunk as NodeJS.Module;
    const source = `(function(exports,require,__filename,__dirname){${readFileSync(file, 'utf8')}\n})`;
    // V8 ignores the bytecode of another version, and compiles the source.
    const script = new Script(source, { filename: file, cachedData: readFileSync(`${file}.bytecode`) });
    script.runInThisContext()(chunk.exports, load, file, dirname(file));
  }
  return require.cache[file]?.exports ?? require(file);
}

load('./main.cjs');
