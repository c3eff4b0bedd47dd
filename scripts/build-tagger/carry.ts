// Carries English labels into German, where several genres have little open text of their own.

import type { Random } from '../../src/core/random.js';
import { type Rows, rowsFrom } from '../../src/core/rows.js';
import { UNKNOWN_WORD, Vocabulary } from '../../src/core/vocabulary.js';
import { trainAligner } from '../../src/models/alignment/aligner.js';
import { detokenize } from '../../src/text/detokenize.js';
import { tokenize } from '../../src/text/tokenize.js';
import { lexicalTableOf } from './lexical-table.js';
import { type Language, OPEN_PARALLEL_TEXT, parallelSide } from './sources.js';

/** A word-for-word rendering: poor German, but with the words that German text of the same genre would use. */
export async function learnGlosser(corpus: string, random: Random): Promise<(line: string) => string> {
  const [english, german] = [new Vocabulary(), new Vocabulary()];
  const encode = async (language: Language, idOf: (token: string) => number): Promise<Rows> =>
    rowsFrom(
      (await parallelSide(corpus, language, OPEN_PARALLEL_TEXT))
        .flat()
        .map((line) => tokenize(line, language).map(idOf)),
    );
  const source = await encode('en', (token) => english.add(token.toLowerCase()));
  const target = await encode('de', (token) => german.add(token));
  const bitext = { source, target, sourceVocabulary: english.toData(), targetVocabulary: german.toData() };
  const { links } = await trainAligner(bitext, { from: 'en', to: 'de', threads: 1 });
  const { starts, targets, probabilities } = lexicalTableOf(bitext, links);

  const gloss = (token: string): string => {
    const word = english.idOf(token.toLowerCase());
    if (word === UNKNOWN_WORD || starts[word] === starts[word + 1] || !/\p{L}/u.test(token)) return token;
    // Squaring favours the usual translations over the alignment's noise.
    const chances = probabilities.slice(starts[word], starts[word + 1]).map((probability) => probability ** 2);
    let [at, remaining] = [0, random.next() * chances.reduce((sum, chance) => sum + chance)];
    while (at < chances.length - 1 && remaining >= chances[at]) remaining -= chances[at++];
    return german.wordOf(targets[starts[word] + at]);
  };
  return (line) =>
    detokenize(tokenize(line, 'en').map(gloss), 'de').replace(/(?<=^|[.!?] )\p{Ll}/gu, (letter) =>
      letter.toUpperCase(),
    );
}
