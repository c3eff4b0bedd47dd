import { maxBy } from '../../core/collections.js';
import { defineTask } from '../../core/threads/task.js';
import { UNDETERMINED_LANGUAGE } from '../../text/language.js';
import type { Signals } from '../signals/signals.js';
import { countSignals } from '../signals/signals.js';
import { type JudgeOptions, startJudge } from './judge.js';
import type { GenreJudgement } from './judgement.js';
import type { TaggerModel } from './model.js';

export interface TagContext extends JudgeOptions {
  model: TaggerModel;
  /** Adds `signals` to each finding. */
  isDetailed: boolean;
}

export type TagShard = { text: string; lang?: string }[];

export interface TagFinding {
  judgement: GenreJudgement;
  signals?: Signals;
}

const pronounsIn = ({ counts }: Signals): number => (counts.firstPerson ?? -1) + (counts.secondPerson ?? -1);

/** Of the languages a text may be in, the one whose pronouns it has most of. */
function signalsOf(text: string, languages: string[]): Signals {
  const candidates = languages.map((language) => countSignals(text, language));
  return maxBy(candidates, pronounsIn);
}

export default defineTask<TagContext, TagShard, TagFinding[]>('tag-texts', ({ model, isDetailed, ...options }) => {
  const judge = startJudge(model, options);
  return async (shard) =>
    (await judge(shard.map(({ text }) => text))).map((judgement, at) => {
      if (!isDetailed) return { judgement };
      const { text, lang = judgement.lang } = shard[at];
      const isInDoubt = lang === UNDETERMINED_LANGUAGE && judgement.reason !== 'unfamiliar language';
      return { judgement, signals: signalsOf(text, isInDoubt ? model.reading.languages : [lang]) };
    });
});
