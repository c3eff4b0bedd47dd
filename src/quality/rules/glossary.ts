import type { GlossaryEntry } from '../../formats/glossary.js';
import { Glossary } from '../consistency/glossary-findings.js';
import { holdsWord } from '../consistency/same-word.js';
import { TokenText, WordList } from '../consistency/words.js';
import { error, type Rule, type TermCheck, wordingOf } from './rule.js';

export function termCheck(entries: readonly GlossaryEntry[], from: string, to: string): TermCheck {
  const [sourceWords, targetWords] = [new WordList(from, 'source'), new WordList(to, 'target')];
  const terms = new Glossary(entries, sourceWords, targetWords);
  return (source, target) => {
    const matches = terms.matchesIn(new TokenText([source], sourceWords), { id: '', lines: [0] });
    if (matches.length === 0) return [];
    const words = Array.from(new TokenText([target], targetWords).ids, (id) => targetWords.words[id]);
    return [...new Set(matches.map(({ term }) => term))].filter(
      ({ allowed }) => !allowed.some((parts) => parts.every((part) => words.some((word) => holdsWord(word, part)))),
    );
  };
}

/** Each term of the glossary has one of its translations. */
export const glossary: Rule = {
  kind: 'glossary',
  check: (source, target, { missedTerms }) =>
    missedTerms?.(wordingOf(source), wordingOf(target)).map(({ source: term, expected }) =>
      error(`the glossary has “${expected.join('” or “')}” for “${term}”`, term),
    ) ?? [],
};
