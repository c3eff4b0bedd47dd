import type { QueueOptions } from '../../core/options.js';
import type { SourceOptions } from './source-text.js';

export const DEFAULT_NAME = 'selftrain';

export interface SelftrainOptions extends SourceOptions, QueueOptions {
  /** Corpora to choose and tune on, which count equally. Defaults to the project's held-out documents. */
  dev?: string[];
  /** The system to start from. Defaults to the project's default one. */
  system?: string;
  /** Another system of the project, such as a steered one, that translates the text in its place. */
  teacher?: string;
  /** Of the new system. Defaults to `selftrain`. */
  name?: string;
  /** Leaves the human pairs out of the phrase table. */
  automaticOnly?: boolean;
  /** The amounts of source words to try. Defaults to an eighth, a quarter, half and all of the usable text. */
  words?: number[];
  /** The most rounds of translating and training. Defaults to 1. */
  rounds?: number;
  /** Rounds of each tuning. Defaults to 4. */
  tuningRounds?: number;
  /** Stores the best system even if it gains nothing. It then does not become the default. */
  force?: boolean;
  /** Where to write an HTML page. */
  report?: string;
}
