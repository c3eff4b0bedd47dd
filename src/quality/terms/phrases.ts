import type { TokenText } from '../consistency/words.js';

/** A word or phrase, in all its forms. */
export interface Phrase {
  /** In tokens. */
  length: number;
  /** The first token of one occurrence in each line that has it. */
  starts: number[];
  /** The phrases that are one token longer, by the lemma of that token. */
  longer?: Map<number, Phrase>;
}

/** The phrases of a text that start and end with a content word and stand in several lines. */
export class Phrases {
  readonly all: Phrase[] = [];
  readonly byLine: Phrase[][];

  /** `mayContinue` says whether a phrase may go on with a token. */
  constructor(text: TokenText, longest: number, mayContinue: (token: number) => boolean) {
    const root: Phrase = { length: 0, starts: [] };
    for (let start = 0; start < text.ids.length; start++) {
      if (!text.wordAt(start).isContent) continue;
      const line = text.lineOf[start];
      const end = Math.min(start + longest, text.lineStarts[line + 1]);
      for (let token = start, phrase = root; token < end && text.frequency(token) > 1 && mayContinue(token); token++) {
        const { lemma, isContent } = text.wordAt(token);
        phrase.longer ??= new Map();
        const longer = phrase.longer.get(lemma) ?? { length: phrase.length + 1, starts: [] };
        phrase.longer.set(lemma, longer);
        phrase = longer;
        if (!isContent || text.lineOf[phrase.starts.at(-1) ?? -1] === line) continue;
        if (phrase.starts.push(start) === 2) this.all.push(phrase);
      }
    }
    this.byLine = text.lines.map(() => []);
    for (const phrase of this.all) for (const start of phrase.starts) this.byLine[text.lineOf[start]].push(phrase);
  }
}
