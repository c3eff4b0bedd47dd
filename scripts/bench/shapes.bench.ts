import { join } from 'node:path';
import { buildProject, openSystem, translateLines } from 'genrewise';
import { readLines, unpackEngineData, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, costAfter, measureCall, measureCommand, sharedData } from './harness.js';

const PARAGRAPH_LINES = 12;

function speedOf(lines: string[], { cpuSeconds }: Cost): string {
  const words = lines.reduce((sum, line) => sum + line.split(' ').length, 0);
  return `${Math.round(words / cpuSeconds)} words a second`;
}

/** The same text cut up in other ways than the engine was tuned on, each against its real documents. */
export function* shapeRows(scratch: string, project: string, lines: string[], marks: string[]): Generator<BenchRow> {
  const run = (text: string[], documents: string[]): Cost => {
    const [file, docs] = [writeLines(join(scratch, 'in.txt'), text), writeLines(join(scratch, 'in.docs'), documents)];
    return measureCommand(scratch, ['translate', project, file, '--docs', docs, '--threads', '1']);
  };
  const loading = run(lines.slice(0, 1), marks.slice(0, 1));
  const peer = { name: 'its own documents', ...costAfter(run(lines, marks), loading) };
  const starts = [...lines.keys()].filter((line) => line % PARAGRAPH_LINES === 0);
  const paragraphs = starts.map((start) => lines.slice(start, start + PARAGRAPH_LINES).join(' '));
  const shapes: [string, string[], string[]][] = [
    [`paragraphs of ${PARAGRAPH_LINES} sentences`, paragraphs, starts.map((start) => marks[start])],
    [`${lines.length} documents of one line`, lines, lines.map((_, line) => `d${line}`)],
    ['one document', lines, lines.map(() => 'all')],
  ];
  for (const [shape, text, documents] of shapes) {
    const ours = costAfter(run(text, documents), loading);
    yield { work: `translate after loading, ${shape}`, ours, peer, remark: speedOf(text, ours) };
  }
}

export async function* arabicRows(scratch: string): AsyncGenerator<BenchRow> {
  const project = join(scratch, 'ar-en');
  const options = { from: 'ar', to: 'en', threads: 1 };
  const ours = await measureCall(() => buildProject(project, [sharedData('ar-en', 'train')], options));
  yield { work: 'buildProject(), ar-en, tuned on held-out documents', ours };
  const [system, lines] = [await openSystem(project), readLines(sharedData('ar-en', 'test.ar.gz'))];
  const translating = await measureCall(() => translateLines(system, lines, { threads: 1 }));
  yield { work: 'translateLines(), ar-en', ours: translating, remark: speedOf(lines, translating) };
}

export default async function* shapesBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  const { train, dev, test } = unpackEngineData(scratch);
  const project = join(scratch, 'en-de');
  const flags = ['--from', 'en', '--to', 'de', '--rounds', '0', '--dev', dev, '--threads', '1'];
  yield {
    work: 'build, English to German, untuned',
    ours: measureCommand(scratch, ['build', project, train, ...flags]),
  };
  yield* shapeRows(scratch, project, readLines(`${test}.en`), readLines(`${test}.docs`));
  yield* arabicRows(scratch);
}
