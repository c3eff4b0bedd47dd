import { defineTask } from '../../core/threads/task.js';
import { type ChoiceOptions, chooseCandidate } from './choose.js';
import { mergeSubwords, type SubwordScheme } from './lines.js';
import type { NbestList } from './lists.js';

export interface RerankSettings extends Omit<ChoiceOptions, 'scores'> {
  /** How pieces are joined into words. Defaults to `auto`. */
  subwords?: SubwordScheme;
  weighted?: boolean;
}

export interface RerankChoice {
  id: number;
  /** Empty for a sentence with no candidates. */
  text: string;
  /** The chosen candidate's place in its list, from 0; null for a sentence with no candidates. */
  index: number | null;
}

function chooseFrom({ id, candidates }: NbestList, settings: RerankSettings): RerankChoice {
  if (candidates.length === 0) return { id, text: '', index: null };
  const texts = candidates.map(({ text }) => mergeSubwords(text, settings.subwords));
  const scores = settings.weighted ? candidates.map(({ score }) => score as number) : undefined;
  const index = chooseCandidate(texts, { ...settings, scores });
  return { id, text: texts[index], index };
}

export default defineTask(
  'rerank',
  (settings: RerankSettings) =>
    (lists: NbestList[]): RerankChoice[] =>
      lists.map((list) => chooseFrom(list, settings)),
);
