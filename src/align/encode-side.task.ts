import { defineTask } from '../parallel/task.js';
import { type EncodedSide, SideEncoder } from './side-encoder.js';

export interface SideContext {
  language: string;
  tokenized: boolean;
}

/** One thread takes all lines of a side in order, as words are numbered by arrival. `'end'` asks for the result. */
export default defineTask<SideContext, string[] | 'end', EncodedSide | undefined>(
  'encode-side',
  ({ language, tokenized }) => {
    const encoder = new SideEncoder(language, tokenized);
    return (lines) => {
      if (lines === 'end') return encoder.finish();
      for (const line of lines) encoder.add(line);
    };
  },
);
