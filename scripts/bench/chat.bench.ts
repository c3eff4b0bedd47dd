// How much of the reference the examples of a prompt cover, beside as many found by BM25.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { adaptProject, closeSystem, openSystem, translateLines } from 'genrewise';
import { GENRES, readLines, setLines, writeLines } from './engine-data.js';
import { type Benchmark, measure, measureCall, measureCommand, root, sharedData } from './harness.js';

const EXAMPLES = 8;
const python = process.env.PEER_PYTHON;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const pairsOf = (text: string): string[] =>
  wordsOf(text).flatMap((word, at, all) => (at ? `${all[at - 1]} ${word}` : []));

function coverage(references: string[], examples: string[][]): string {
  const [words, pairs] = [wordsOf, pairsOf].map((unitsOf) => {
    const found = references.flatMap((reference, at) => {
      const shown = new Set(examples[at].flatMap(unitsOf));
      return unitsOf(reference).map((unit) => shown.has(unit));
    });
    return ((100 * found.filter(Boolean).length) / found.length).toFixed(1);
  });
  const length = examples.flat().flatMap(wordsOf).length / references.length;
  return `${words}% of words and ${pairs}% of word pairs, in ${length.toFixed(0)} words`;
}

/** Notes the examples of each prompt. Its replies are empty, so no prompt holds earlier renderings. */
async function startRecorder(examples: Map<string, string[]>): Promise<{ endpoint: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const turns = messages.slice(1).map(({ content }) => JSON.parse(content));
    examples.set(
      turns.at(-1).text,
      turns.flatMap(({ translation }) => translation ?? []),
    );
    response.end(JSON.stringify({ choices: [{ message: { content: '' } }] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

/** BENCH_PROJECT names a German-English project to use in the place of a new one. */
const benchmark: Benchmark = async function* (scratch) {
  const project = process.env.BENCH_PROJECT ?? join(scratch, 'de-en');
  const dev = GENRES.map((genre) => sharedData('de-en', `dev.${genre}`));
  const build = ['build', project, sharedData('de-en', 'train'), '--from', 'de', '--to', 'en', '--dev', ...dev];
  if (!process.env.BENCH_PROJECT) measureCommand(scratch, build);
  const [lines, targets, ids] = ['de', 'en', 'docs'].map((ending) =>
    GENRES.flatMap((genre) => setLines(`test.${genre}.${ending}`)),
  );
  const examples = new Map<string, string[]>();
  const { endpoint, close } = await startRecorder(examples);
  await adaptProject(project, { endpoint, model: 'recorder', dev });
  const engine = await openSystem(project, { system: 'chat' });
  const ours = await measureCall(() => translateLines(engine, lines, { marks: ids.map((id) => ({ id })) }));
  await closeSystem(engine);
  close();

  // A line with inline codes is not sent as it stands, and one with no letters is not sent at all.
  const sent = [...lines.keys()].filter((at) => examples.has(lines[at]));
  const [queries, references] = [lines, targets].map((side) => sent.map((at) => side[at]));
  const remark = `ours cover ${coverage(
    references,
    queries.map((line) => examples.get(line) ?? []),
  )}`;
  const row = { work: `Phrase drafts and prompts for ${lines.length} lines, ${sent.length} compared`, ours, remark };
  if (!python) return yield row;
  const [stored, translations] = ['de', 'en'].map((side) => readLines(sharedData('de-en', `train.${side}.gz`)));
  const files = { stdin: writeLines(join(scratch, 'queries'), queries), stdout: join(scratch, 'found') };
  const script = join(root, 'scripts', 'bench', 'chat-peer.py');
  const cost = measure(scratch, [python, script, writeLines(join(scratch, 'stored'), stored), `${EXAMPLES}`], files);
  const found: number[][] = JSON.parse(readFileSync(files.stdout, 'utf8'));
  const theirs = found.map((numbers) => numbers.map((number) => translations[number]));
  yield { ...row, peer: { ...cost, name: `bm25s, indexing and search: ${coverage(references, theirs)}` } };
};

export default benchmark;
