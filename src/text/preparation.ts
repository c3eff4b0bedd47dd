import type { ApostropheStyle } from './apostrophe-style.js';
import type { LexiconData } from './lexicon.js';
import type { SpacingHabit } from './spacing-habits.js';

export interface PreparationSettings {
  language: string;
  /** Source text is folded harder, as it never has to be written back. */
  side: 'source' | 'target';
  /** Split at spaces only, and change nothing. */
  tokenized: boolean;
  /** Splits German compounds and Arabic clitics on the source side. */
  splitCompounds: boolean;
  /** Puts German clauses in English order on the source side. */
  reorderClauses: boolean;
}

/** All that was learned from one side of a corpus, as plain data. */
export interface Preparation extends PreparationSettings {
  lexicon: LexiconData;
  spacing: SpacingHabit[];
  apostrophes: ApostropheStyle;
}
