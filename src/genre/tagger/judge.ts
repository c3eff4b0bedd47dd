import type { CommonOptions } from '../../core/options.js';
import type { TextEncoder } from '../../models/neural/text-encoder.js';
import { blend, headScores, isSettled } from './encoder/head.js';
import { type GenreJudgement, verdictOf } from './judgement.js';
import { loadTagger, type TaggerModel } from './model.js';
import { GenreTagger } from './tagger.js';

/** Gives a judgement for each text. None depends on the other texts. */
export type Judge = (texts: readonly string[]) => Promise<GenreJudgement[]>;

export interface JudgeOptions {
  explain?: boolean;
  /** For an encoder, which has threads of its own. Defaults to 1. */
  threads?: number;
}

const encoders = (): Promise<typeof import('../../models/neural/text-encoder.js')> =>
  import('../../models/neural/text-encoder.js');

/** Loads a tagger, and downloads its encoder if it has one. */
export async function fetchTagger(name: string | undefined, options: CommonOptions): Promise<TaggerModel> {
  const model = loadTagger(name);
  if (model.head) await (await encoders()).fetchEncoder(model.head.encoder, options);
  return model;
}

/** Starts any kind of tagger. The model is plain data, so a task can start one on each thread. */
export function startJudge(model: TaggerModel, { explain = false, threads = 1 }: JudgeOptions = {}): Judge {
  const { genres, head } = model;
  const linear = new GenreTagger({ ...model, head: undefined });
  if (!head) return async (texts) => texts.map((text) => linear.tag(text, explain));

  let encoder: Promise<TextEncoder> | undefined;
  const scoresOf = async (text: string): Promise<Float64Array> => {
    encoder ??= encoders().then(async ({ fetchEncoder, openTextEncoder }) =>
      openTextEncoder(await fetchEncoder(head.encoder, {}), { threads }),
    );
    return headScores(head, await (await encoder)(text), genres.length);
  };
  const judge = async (text: string): Promise<GenreJudgement> => {
    const first = linear.tag(text, explain);
    const { lang, reason, evidence } = first;
    if (reason === 'unfamiliar language') return { ...verdictOf(genres, await scoresOf(text), head.sharpness), lang };
    if (reason || isSettled(first)) return first;
    const ofLinear = linear.scores.slice();
    const verdict = verdictOf(genres, blend(await scoresOf(text), ofLinear), head.blendSharpness);
    return evidence && verdict.genre === first.genre ? { ...verdict, lang, evidence } : { ...verdict, lang };
  };
  return async (texts) => {
    const judgements: GenreJudgement[] = [];
    for (const text of texts) judgements.push(await judge(text));
    return judgements;
  };
}
