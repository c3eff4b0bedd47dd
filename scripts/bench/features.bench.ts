import { countSignals } from 'genrewise';
import { rowsFrom } from '../../src/core/rows.js';
import { Vocabulary } from '../../src/core/vocabulary.js';
import { learnWordClasses } from '../../src/models/language/classes/word-classes.js';
import { tokenize } from '../../src/text/tokenize.js';
import { readLines } from './engine-data.js';
import { type BenchRow, measureCall, measureCommand, sharedData } from './harness.js';

export default async function* featureBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  for (const [folder, lang] of [
    ['de-en', 'de'],
    ['de-en', 'en'],
    ['ar-en', 'ar'],
  ]) {
    const [text, docs] = [sharedData(folder, `train.${lang}.gz`), sharedData(folder, 'train.docs.gz')];
    const args = ['features', text, '--docs', docs, '--lang', lang, '--threads', '1'];
    yield { work: `features of ${folder}/train.${lang}`, ours: measureCommand(scratch, args) };
    const lines = readLines(text);
    let tokens = 0;
    const ours = await measureCall(() => {
      for (const line of lines) tokens += countSignals(line, lang).tokens;
    });
    const remark = `${(tokens / ours.cpuSeconds / 1e6).toFixed(1)}M tokens a second`;
    yield { work: `countSignals of each line of ${folder}/train.${lang}`, ours, remark };
  }

  const vocabulary = new Vocabulary();
  const english = readLines(sharedData('de-en', 'train.en.gz'));
  const sentences = rowsFrom(english.map((line) => tokenize(line, 'en').map((word) => vocabulary.add(word))));
  yield {
    work: `150 word classes from ${sentences.values.length} tokens`,
    ours: await measureCall(() => learnWordClasses(sentences, vocabulary.size, { classes: 150 })),
  };
}
