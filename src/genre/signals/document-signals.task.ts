import { defineTask } from '../../core/threads/task.js';
import type { TextDocument } from '../../formats/types.js';
import { countSignals, type Signals } from './signals.js';

export interface DocumentSignals extends Signals {
  id: string;
  file: string;
  genre?: string;
  /** The language it was counted in. */
  lang: string;
}

const LANGUAGE_TAG = /^[a-z]{2}(?:$|[-_])/i;

export default defineTask<string, TextDocument[], DocumentSignals[]>(
  'document-signals',
  (language) => (documents) =>
    documents.map(({ id, file, genre, text, lang: own = '' }) => {
      const lang = LANGUAGE_TAG.test(own) ? own : language;
      return { id, file, genre, lang, ...countSignals(text, lang) };
    }),
);
