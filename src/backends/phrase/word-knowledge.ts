import { remembered } from '../../core/collections.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import { JOINT_COUNT, PAIR_COUNT, pairRow, TARGET_LENGTH, TARGET_POSITION } from '../../models/phrases/record.js';
import type { WordKnowledge } from '../../quality/terms/matcher.js';
import { morphologyOf } from '../../text/morphology/morphology.js';
import { foldedWord } from '../../text/morphology/words.js';
import { Preparer } from '../../text/prepare.js';
import type { SystemModels } from './system.js';

/** A word needs this many one-word translations to show what it means. */
const LEAST_TRANSLATED = 4;

/** What a system's corpus shows of source words: how compounds split, and which look-alikes share no translation. */
export function wordKnowledgeOf({ source, target, tables }: SystemModels): WordKnowledge {
  const preparer = new Preparer(source.preparation);
  const partsOf = source.preparation.splitCompounds ? remembered((word) => preparer.prepare(word).tokens) : undefined;
  const [table] = tables;
  if (!('index' in table)) return { partsOf };
  const index = new PhraseIndex(table.index);
  const [sourceWords, targetWords] = [new Vocabulary(source.vocabulary), new Vocabulary(target.vocabulary)];
  const { language } = target.preparation;
  /** Empty if too few are known. */
  const translationsOf = remembered((word): string[] => {
    const phrase = index.finder.extend(index.finder.root, sourceWords.idOf(word));
    if (!phrase) return [];
    const record = index.recordOf(phrase);
    const rows = Array.from({ length: record[PAIR_COUNT] }, (_, pair) => pairRow(pair)).filter(
      (row) => record[row + TARGET_LENGTH] === 1,
    );
    if (rows.reduce((count, row) => count + record[row + JOINT_COUNT], 0) < LEAST_TRANSLATED) return [];
    const wordAt = (row: number): string =>
      targetWords.wordOf(table.index.text.target.words[record[row + TARGET_POSITION]]);
    return rows.map((row) => foldedWord(wordAt(row), language));
  });
  const isOtherWord = (word: string, base: string): boolean => {
    const [own, ofBase] = [translationsOf(word), translationsOf(base)];
    const isShared = own.some((one) => ofBase.some((other) => morphologyOf(language).areForms(one, other)));
    return own.length > 0 && ofBase.length > 0 && !isShared;
  };
  return { partsOf, isOtherWord };
}
