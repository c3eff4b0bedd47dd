import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { threadCount } from '../../core/threads/pool.js';
import { primaryLanguage } from '../../text/language.js';
import type { Forward } from './beam-search.js';
import { forwardPasses } from './forward.js';
import { fromFolderOrHub, type HubModelConfig, type HubTokenizer, loadTransformers } from './transformers.js';

export interface NeuralModelOptions extends CommonOptions {
  /** A folder, or a name on the Hugging Face hub. */
  model: string;
  /** Which weights to load. Defaults to `fp32`. */
  dtype?: 'fp32' | 'q8';
  /** With `to`, chooses among the directions of a model that has several. */
  from?: string;
  to?: string;
  /** Put before each source line. Defaults to what the model's configuration gives for the direction. */
  prefix?: string;
}

/** An encoder-decoder model with its tokeniser. */
export interface NeuralModel {
  name: string;
  /** Each piece's id. */
  vocabulary: ReadonlyMap<string, number>;
  /** The ids that the model may write. */
  writable: Int32Array;
  start: number;
  end: number;
  unknown?: number;
  /** The most pieces it takes or writes. */
  maxLength: number;
  /** The ids that the model reads for a line, with prefix and markers. */
  encode(text: string): number[];
  /** The ids of the text alone. */
  piecesOf(text: string): number[];
  /** One line of text, without markers or unknown pieces. */
  decode(ids: number[]): string;
  forwardOver(sources: number[][]): Promise<Forward>;
  close(): Promise<unknown>;
}

const USUAL_POSITIONS = 512;
const ADVICE =
  'give a translation model with ONNX weights, such as Xenova/opus-mt-de-en, or a folder with config.json, ' +
  'tokenizer.json, onnx/encoder_model.onnx and onnx/decoder_model_merged.onnx';

/** T5 is told its direction in words, which its configuration lists. */
export function prefixFor(config: Pick<HubModelConfig, 'task_specific_params'>, options: NeuralModelOptions): string {
  const { model, from, to, reporter = silentReporter } = options;
  const directions = Object.entries(config.task_specific_params ?? {}).flatMap(([task, { prefix }]) => {
    const [, source, target] = /^translation_(\w+)_to_(\w+)$/.exec(task) ?? [];
    return source && prefix ? [{ source, target, prefix }] : [];
  });
  if (directions.length === 0) return '';
  const fitting = directions.filter(
    ({ source, target }) => primaryLanguage(from ?? source) === source && primaryLanguage(to ?? target) === target,
  );
  const known = directions.map(({ source, target }) => `${source} to ${target}`).join(', ');
  if (fitting.length === 0) {
    const wanted = `${from ?? 'any language'} to ${to ?? 'any language'}`;
    throw new InputError(`the model translates ${known}, not ${wanted}; choose another model`, { file: model });
  }
  const [{ source, target, prefix }] = fitting;
  if (fitting.length > 1) reporter.note(`Translating ${source} to ${target}; --from and --to choose among ${known}`);
  return prefix;
}

/** A marker such as `</s>` in the user's text would end the sentence there. */
function withoutMarkers(text: string, { all_special_tokens }: HubTokenizer): string {
  return all_special_tokens.reduce((rest, marker) => rest.replaceAll(marker, `${marker[0]} ${marker.slice(1)}`), text);
}

export async function loadNeuralModel(options: NeuralModelOptions): Promise<NeuralModel> {
  const { model: name, dtype = 'fp32', threads } = options;
  const library = await loadTransformers('Neural translation');
  const session_options = { intraOpNumThreads: threadCount(threads), interOpNumThreads: 1 };
  const [model, tokenizer] = await fromFolderOrHub(
    name,
    ADVICE,
    async (place) =>
      [
        await library.AutoModelForSeq2SeqLM.from_pretrained(place, { dtype, session_options }),
        await library.AutoTokenizer.from_pretrained(place),
      ] as const,
  );
  if (tokenizer.language_codes) {
    const advice = 'use a model for one direction, such as Xenova/opus-mt-de-en';
    throw new InputError(`models that need language tokens are not supported; ${advice}`, { file: name });
  }
  const { config } = model;
  const forwardOver = forwardPasses(library, model);
  // Weights that load may still not fit their configuration, which only running them shows.
  await fromFolderOrHub(name, ADVICE, async () =>
    (await forwardOver([[config.eos_token_id]]))([0], [config.decoder_start_token_id]),
  );
  const prefix = options.prefix ?? prefixFor(config, options);
  const vocabulary = tokenizer.get_vocab();
  return {
    name,
    vocabulary,
    writable: Int32Array.from(vocabulary.values())
      .filter((id) => id !== config.pad_token_id || id === config.eos_token_id)
      .sort(),
    start: config.decoder_start_token_id,
    end: config.eos_token_id,
    unknown: vocabulary.get(tokenizer.unk_token ?? ''),
    maxLength: config.max_position_embeddings ?? USUAL_POSITIONS,
    encode: (text) => tokenizer.encode(prefix + withoutMarkers(text, tokenizer)),
    piecesOf: (text) => tokenizer.encode(withoutMarkers(text, tokenizer), { add_special_tokens: false }),
    decode: (ids) =>
      tokenizer
        .decode(ids, { skip_special_tokens: true, clean_up_tokenization_spaces: false })
        .replace(/[ \t\r\n]+/g, ' ')
        .trim(),
    forwardOver,
    close: () => model.dispose(),
  };
}
