import { maxBy } from '../../core/collections.js';
import { defineTask } from '../../core/threads/task.js';
import { UNDETERMINED_LANGUAGE } from '../../text/language.js';
import type { Signals } from '../signals/signals.js';
import { countSignals } from '../signals/signals.js';
import type { TaggerModel } from './model.js';
import { type GenreJudgement, GenreTagger } from './tagger.js';

export interface TagContext {
  model: TaggerModel;
  explain: boolean;
  /** Adds `signals` and `scores` to each finding. */
  isDetailed: boolean;
}

export type TagShard = { text: string; lang?: string }[];

export interface TagFinding {
  judgement: GenreJudgement;
  signals?: Signals;
  /** One per genre of the model; absent for `unknown`. */
  scores?: number[];
}

const pronounsIn = ({ counts }: Signals): number => (counts.firstPerson ?? -1) + (counts.secondPerson ?? -1);

/** Of the languages a text may be in, the one whose pronouns it has most of. */
function signalsOf(text: string, languages: string[]): Signals {
  const candidates = languages.map((language) => countSignals(text, language));
  return maxBy(candidates, pronounsIn);
}

export default defineTask<TagContext, TagShard, TagFinding[]>('tag-texts', ({ model, explain, isDetailed }) => {
  const tagger = new GenreTagger(model);
  return (shard) =>
    shard.map(({ text, lang }) => {
      const judgement = tagger.tag(text, explain);
      if (!isDetailed) return { judgement };
      const guesses = judgement.reason === 'unfamiliar language' ? [UNDETERMINED_LANGUAGE] : model.reading.languages;
      const signals = signalsOf(text, lang === undefined ? guesses : [lang]);
      return { judgement, signals, scores: judgement.reason ? undefined : Array.from(tagger.scores) };
    });
});
