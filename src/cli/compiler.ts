/**
 * Has V8 inline less, which halves the time that it spends compiling and leaves the loops of training as quick. Every
 * thread compiles for itself. Call it once the code is loaded, as V8 refuses bytecode that was made under other flags.
 */
export function compileLightly(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=250 --no-turbo-loop-peeling');
}
