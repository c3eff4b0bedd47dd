import { Transform } from 'node:stream';
import { Decompress } from 'fzstd';
import { InputError } from './errors.js';

const FRAME_BYTES = 2 ** 22;
/** The decoder recurses once for each frame of a push, and some files have a frame for each record. */
const PUSHED_BYTES = 2 ** 14;

export async function* decompress(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = [];
  const decoder = new Decompress((block) => blocks.push(Buffer.from(block.buffer, block.byteOffset, block.length)));
  const push = (bytes: Uint8Array, isLast: boolean): Buffer[] => {
    try {
      decoder.push(bytes, isLast);
    } catch (cause) {
      throw new InputError(isLast ? 'the Zstandard data is truncated' : 'not valid Zstandard data', { file, cause });
    }
    return blocks.splice(0);
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PUSHED_BYTES) yield* push(chunk.subarray(at, at + PUSHED_BYTES), false);
  }
  yield* push(new Uint8Array(0), true);
}

let started: Promise<void> | undefined;

/** Writes a frame at a time, as the library does not stream. */
export async function createCompressor(): Promise<Transform> {
  const { init, compress } = await import('@bokuweb/zstd-wasm');
  started ??= init();
  await started;
  const held: Buffer[] = [];
  let size = 0;
  const frame = (): Uint8Array => {
    size = 0;
    return compress(Buffer.concat(held.splice(0)));
  };
  return new Transform({
    transform(chunk: Buffer, _, done): void {
      held.push(chunk);
      size += chunk.length;
      done(null, size < FRAME_BYTES ? undefined : frame());
    },
    flush: (done) => done(null, frame()),
  });
}
