const LIGHT_COMPILING = [
  // These halve the time spent compiling, and leave the loops of training as quick.
  '--max-inlined-bytecode-size-cumulative=250',
  '--no-turbo-loop-peeling',
  // A long loop waits for its fast code, which is cheaper than running slowly meanwhile.
  '--no-concurrent-osr',
];

/**
 * Lessens the work of V8's compiler, which every thread does again and which is much of a short run. Call it once the
 * code is loaded, as V8 refuses bytecode that was made under other flags.
 */
export function compileLightly(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(LIGHT_COMPILING.join(' '));
}
