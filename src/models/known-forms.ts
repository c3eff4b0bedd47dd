import { maxBy } from '../core/collections.js';
import type { Vocabulary } from '../core/vocabulary.js';
import { caseShape, lowerCase } from '../text/case.js';
import { Lexicon } from '../text/lexicon.js';
import { morphologyOf } from '../text/morphology/morphology.js';
import type { Preparation } from '../text/preparation.js';
import { capitalizesNouns } from '../text/scanned-line.js';

/** Shorter words are too easily taken for forms of others. */
const SHORTEST_FORM = 5;
const ENDS_SENTENCE = /^[.!?"]$/;

/**
 * Gives each unknown word the id of a known form of it, if there is one: `unlock` for `unlocks`. A translation with the
 * wrong ending is of more use than none. Capitals mark names, except in a label, which is no sentence.
 */
export function withKnownForms(
  words: Int32Array,
  tokens: string[],
  vocabulary: Vocabulary,
  { language, lexicon }: Preparation,
): Int32Array {
  const isLabel = !capitalizesNouns(language) && !ENDS_SENTENCE.test(tokens.at(-1) ?? '');
  return words.map((word, at) => {
    if (word >= 0 || tokens[at].length < SHORTEST_FORM) return word;
    const shape = caseShape(tokens[at]);
    if (shape !== 'lower' && !(shape === 'capitalized' && isLabel)) return word;
    const lower = lowerCase(tokens[at], language);
    const counts = new Lexicon(lexicon);
    const morphology = morphologyOf(language);
    const bases = morphology.keysOf(lower);
    for (const forms of [[lower], bases, bases.flatMap((base) => morphology.formsOf(base))]) {
      const known = forms.filter((form) => form.length >= SHORTEST_FORM - 2 && vocabulary.idOf(form) >= 0);
      if (known.length > 0) return vocabulary.idOf(maxBy(known, (form) => counts.frequency(form)));
    }
    return word;
  });
}
