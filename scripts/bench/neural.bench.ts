import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { closeSystem, openSystem, scoreTexts, translateLines } from 'genrewise';
import { type Benchmark, measure, measureCall, measureCommand, root, sharedData } from './harness.js';

const MODEL = 'google-t5/t5-small';
const GENRES = ['news', 'chat', 'talks', 'software', 'social'];
const LINE_STEP = 5;
const MOST_WORDS = 60;
const SINGLE_LINES = 50;
const python = process.env.PEER_PYTHON;

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').split('\n').slice(0, -1);

const sample = GENRES.flatMap((genre) => {
  const [sources, references, marks] = ['en', 'de', 'docs'].map((ending) =>
    linesOf(sharedData('de-en', `test.${genre}.${ending}`)),
  );
  return sources
    .map((source, at) => ({ genre, source, reference: references[at], mark: marks[at] }))
    .filter(({ source }, at) => at % LINE_STEP === 0 && source.split(/\s+/).length <= MOST_WORDS);
});

/** Lower-cased, by genre and on average. */
async function bleuOf(file: string): Promise<string> {
  const lines = linesOf(file);
  const scores: number[] = [];
  for (const genre of GENRES) {
    const own = <Item>(items: Item[]): Item[] => items.filter((_, at) => sample[at].genre === genre);
    const { systems } = await scoreTexts(
      [{ name: genre, lines: own(lines) }],
      [own(sample).map(({ reference }) => reference)],
      { metrics: ['bleu'], lowercase: true },
    );
    scores.push(systems[0].bleu?.score ?? 0);
  }
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return `${scores.map((score) => score.toFixed(1)).join(' ')}, mean ${mean.toFixed(2)}`;
}

const benchmark: Benchmark = async function* (scratch) {
  const [project, stdin, docs, stdout, converted] = ['en-de', 'in.en', 'in.docs', 'out.de', 'peer'].map((name) =>
    join(scratch, name),
  );
  writeFileSync(stdin, sample.map(({ source }) => `${source}\n`).join(''));
  writeFileSync(docs, sample.map(({ mark }) => `${mark}\n`).join(''));
  const dev = ['--dev', ...GENRES.map((genre) => sharedData('de-en', `dev.${genre}`))];
  const languages = ['--from', 'en', '--to', 'de'];
  measureCommand(scratch, [
    'build',
    project,
    sharedData('de-en', 'train'),
    ...languages,
    '--mono',
    sharedData('de-en', 'mono.de.gz'),
    ...dev,
  ]);
  const adapt = ['adapt', project, '--method', 'steered', '--model', MODEL, ...dev, '--threads', '1'];
  yield { work: 'adapt --method steered', ours: measureCommand(scratch, adapt) };

  const script = python && [python, join(root, 'scripts', 'bench', 'neural-peer.py'), MODEL, converted];
  if (script) measure(scratch, script);
  const peer = script
    ? {
        ...measure(scratch, [...script, '4'], { stdin, stdout }),
        name: `CTranslate2, beam 4: BLEU ${await bleuOf(stdout)}`,
      }
    : undefined;
  const translate = (...flags: string[]): string[] => ['translate', project, '--docs', docs, '--system', ...flags];
  const runs = {
    'the plain model, beam 4': ['neural', '--model', MODEL, ...languages],
    'the phrase system': translate('document'),
    ...Object.fromEntries(
      ['1', '2', '4'].map((beam) => [`steered, beam ${beam}`, translate('steered', '--beam', beam)]),
    ),
  };
  for (const [work, args] of Object.entries(runs)) {
    const ours = measureCommand(scratch, [...args, '--threads', '1'], { stdin, stdout });
    yield { work: `${sample.length} lines by ${work}`, ours, peer, remark: `BLEU ${await bleuOf(stdout)}` };
  }

  const engine = await openSystem(project, { system: 'steered', threads: 1 });
  await translateLines(engine, ['Hello.']);
  const ours = await measureCall(async () => {
    for (const { source } of sample.slice(0, SINGLE_LINES)) await translateLines(engine, [source]);
  });
  await closeSystem(engine);
  yield { work: `${SINGLE_LINES} lines of news, steered, a call for each`, ours };
};

export default benchmark;
