import { defineTask } from '../../core/threads/task.js';
import { SideEncoder } from './side-encoder.js';
import { type SideToType, typeSide } from './word-types.js';

export interface SideContext {
  language: string;
  tokenized: boolean;
}

/** Lines to encode, then `'end'` for the `EncodedSide`, then that side again for its `LoneTypedSide`. */
export type SideShard = string[] | 'end' | SideToType;

/** One thread takes all lines of a side in order, as words are numbered by arrival. */
export default defineTask<SideContext, SideShard, unknown>('side', ({ language, tokenized }) => {
  const encoder = new SideEncoder(language, tokenized);
  return (shard) => {
    if (shard === 'end') return encoder.finish();
    if (!Array.isArray(shard)) return typeSide(shard);
    for (const line of shard) encoder.add(line);
  };
});
