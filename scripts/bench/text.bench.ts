import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { tokenize } from 'genrewise';
import { linkSource, linkTarget, rowAt } from '../../src/core/rows.js';
import { trainAligner } from '../../src/models/alignment/aligner.js';
import { scoreTexts } from '../../src/quality/scoring/score.js';
import { type Preparation, Preparer, prepareSide } from '../../src/text/prepare.js';
import { type BenchRow, measure, measureCall, sharedData } from './harness.js';

const GENRES = ['news', 'chat', 'talks', 'software', 'social'];

function linesOf(pair: string, name: string): string[] {
  const bytes = readFileSync(sharedData(pair, name));
  return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').slice(0, -1);
}

async function tokenizing(scratch: string, pair: string, name: string, language: string): Promise<BenchRow> {
  const lines = linesOf(pair, name);
  const ours = await measureCall(() => {
    for (const line of lines) tokenize(line, language).join(' ');
  });
  const work = `tokenize ${pair}/${name}`;
  if (!process.env.MOSES_SCRIPTS) return { work, ours };
  const stdin = join(scratch, 'raw.txt');
  writeFileSync(stdin, `${lines.join('\n')}\n`);
  const script = join(process.env.MOSES_SCRIPTS, 'tokenizer', 'tokenizer.perl');
  const cost = measure(scratch, ['perl', script, '-q', '-no-escape', '-l', language], { stdin });
  return { work, ours, peer: { name: 'tokenizer.perl', ...cost } };
}

/** Lower-cased and cased BLEU of dev text against itself, after preparing and finishing each document. */
async function roundTrip(preparation: Preparation, sourceLanguage: string, genre: string): Promise<string> {
  const preparer = new Preparer(preparation);
  const [typed, source, marks] = [preparation.language, sourceLanguage, 'docs'].map((ending) =>
    linesOf('de-en', `dev.${genre}.${ending}`),
  );
  const lines = [...new Set(marks)].flatMap((mark) => {
    const [start, end] = [marks.indexOf(mark), marks.lastIndexOf(mark) + 1];
    const tokens = typed.slice(start, end).map((line) => preparer.prepare(line).tokens);
    return preparer.finishDocument(tokens, source.slice(start, end));
  });
  const bleu = async (lowercase: boolean): Promise<string | undefined> =>
    (await scoreTexts([{ name: genre, lines }], [typed], { metrics: ['bleu'], lowercase })).systems[0].bleu?.toFixed(1);
  return `${genre} ${await bleu(true)} / ${await bleu(false)}`;
}

function crossings(links: Int32Array, positionOf: (source: number) => number): number {
  let count = 0;
  for (const first of links) {
    for (const second of links) {
      const sourceRises = positionOf(linkSource(first)) < positionOf(linkSource(second));
      if (sourceRises && linkTarget(first) > linkTarget(second)) count++;
    }
  }
  return count;
}

/** The fall in crossing links on each dev set, aligned in typed order beside every eighth training pair. */
async function crossingsRemoved(preparation: Preparation): Promise<string> {
  const devSets = (language: string): string[][] => GENRES.map((genre) => linesOf('de-en', `dev.${genre}.${language}`));
  const [source, target] = await Promise.all(
    ['de', 'en'].map((language) => {
      const training = linesOf('de-en', `train.${language}.gz`).filter((_, line) => line % 8 === 0);
      return prepareSide([...devSets(language).flat(), ...training], { language, side: 'source' });
    }),
  );
  const bitext = {
    source: source.sentences,
    target: target.sentences,
    sourceVocabulary: source.vocabulary,
    targetVocabulary: target.vocabulary,
  };
  const { links } = await trainAligner(bitext, { from: 'de', to: 'en' });
  const reorderer = new Preparer({ ...preparation, splitCompounds: false });
  let row = 0;
  const falls = devSets('de').map((lines, genre) => {
    let [before, after] = [0, 0];
    for (const line of lines) {
      const starts = reorderer.prepare(line).spans.map(({ start }) => start);
      const positions = starts.toSorted((first, second) => first - second).map((start) => starts.indexOf(start));
      before += crossings(rowAt(links, row), (typed) => typed);
      after += crossings(rowAt(links, row++), (typed) => positions[typed]);
    }
    return `${GENRES[genre]} ${before} to ${after}`;
  });
  return `crossing links: ${falls.join(', ')}`;
}

export default async function* benchmark(scratch: string): AsyncGenerator<BenchRow> {
  yield await tokenizing(scratch, 'de-en', 'dev.social.en', 'en');
  yield await tokenizing(scratch, 'ar-en', 'train.ar.gz', 'ar');
  yield await tokenizing(scratch, 'de-en', 'train.de.gz', 'de');

  for (const [language, side, other] of [
    ['en', 'target', 'de'],
    ['de', 'target', 'en'],
    ['de', 'source', 'en'],
  ] as const) {
    const lines = linesOf('de-en', `train.${language}.gz`);
    let preparation!: Preparation;
    const ours = await measureCall(async () => {
      ({ preparation } = await prepareSide(lines, { language, side, splitCompounds: true, reorderClauses: true }));
    });
    const remark =
      side === 'source'
        ? await crossingsRemoved(preparation)
        : `round trip: ${(await Promise.all(GENRES.map((genre) => roundTrip(preparation, other, genre)))).join(', ')}`;
    yield { work: `prepare train.${language} as the ${side}`, ours, remark };
  }
}
