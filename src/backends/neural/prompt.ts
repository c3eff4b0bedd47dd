import { InputError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { primaryLanguage } from '../../text/language.js';
import type { NeuralModelOptions } from './model.js';
import type { ModelConfig } from './network/network.js';

type Directions = Pick<ModelConfig, 'task_specific_params' | 'feed_forward_proj'>;

/** Marian's name for a target language, such as `>>deu<<`. */
export const LANGUAGE_TAG = /^>>(\w+)<<$/;

const englishName = (language: string): string | undefined =>
  new Intl.DisplayNames('en', { type: 'language' }).of(primaryLanguage(language));

/** T5 is told its direction in words, which its configuration lists. */
function instructionFor(config: Directions, options: NeuralModelOptions): string {
  const { model, from, to, reporter = silentReporter } = options;
  const directions = Object.entries(config.task_specific_params ?? {}).flatMap(([task, { prefix }]) => {
    const [, source, target] = /^translation_(\w+)_to_(\w+)$/.exec(task) ?? [];
    return source && prefix ? [{ source, target, prefix }] : [];
  });
  const fitting = directions.filter(
    ({ source, target }) => primaryLanguage(from ?? source) === source && primaryLanguage(to ?? target) === target,
  );
  // Flan-T5 follows instructions for more directions than it lists. Only the first T5 has no gated layers.
  const isInstructed = config.feed_forward_proj?.startsWith('gated') && directions.length > 0;
  if (fitting.length === 0 && isInstructed && from && to)
    return `translate ${englishName(from)} to ${englishName(to)}: `;
  if (directions.length === 0) return '';
  const known = directions.map(({ source, target }) => `${source} to ${target}`).join(', ');
  if (fitting.length === 0) {
    const wanted = `${from ?? 'any language'} to ${to ?? 'any language'}`;
    throw new InputError(`the model translates ${known}, not ${wanted}; choose another model`, { file: model });
  }
  const [{ source, target, prefix }] = fitting;
  if (fitting.length > 1) reporter.note(`Translating ${source} to ${target}; --from and --to choose among ${known}`);
  return prefix;
}

/** An OPUS-MT model with several target languages has a piece for each. */
function tagFor(tags: string[], { model, to }: NeuralModelOptions): string {
  const languageOf = (tag: string): string => Intl.getCanonicalLocales(primaryLanguage(tag))[0];
  const wanted = to && languageOf(to);
  const fitting = tags.filter((tag) => /^>>[a-z]{2,3}[_<]/.test(tag) && languageOf(tag.slice(2, -2)) === wanted);
  const [tag] = fitting.sort((one, other) => one.length - other.length);
  if (tag) return `${tag} `;
  const advice = `name one with --to, or give --prefix one of ${tags.slice(0, 8).join(' ')}`;
  throw new InputError(`the model has ${tags.length} target languages; ${advice}`, { file: model });
}

/** What to put before each line, so that the model translates in the right direction. */
export function prefixFor(config: Directions, pieces: Iterable<string>, options: NeuralModelOptions): string {
  const tags = [...pieces].filter((piece) => LANGUAGE_TAG.test(piece));
  return tags.length > 1 ? tagFor(tags, options) : instructionFor(config, options);
}
