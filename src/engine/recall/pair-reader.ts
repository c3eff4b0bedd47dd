import type { Sides } from '../../backends/phrase/system.js';
import type { StoredPair } from '../../project/database/stored-pairs.js';
import { Preparer } from '../../text/prepare.js';
import { modelText, translationModelText } from '../../text/segments/model-text.js';

/** Reads stored pairs as training does. */
export class PairReader {
  private readonly source: Preparer;
  private readonly target: Preparer;
  private readonly isTokenized: boolean;

  constructor({ source, target }: Sides) {
    this.source = new Preparer(source.preparation);
    this.target = new Preparer(target.preparation);
    this.isTokenized = source.preparation.tokenized;
  }

  codedSource({ source }: StoredPair): string {
    return this.isTokenized ? source : modelText(source);
  }

  codedTarget({ source, target }: StoredPair): string {
    return this.isTokenized ? target : translationModelText(target, () => source);
  }

  sourceTokens(text: string): string[] {
    return this.source.prepare(text).tokens;
  }

  targetTokens(text: string): string[] {
    return this.target.prepare(text).tokens;
  }
}
