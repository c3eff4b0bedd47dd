import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureConsistency, readSegments } from 'genrewise';
import { readDocumentMarks } from '../../src/formats/marks.js';
import { isFound, type Plot, plantSwaps, windowsOf } from '../../test/quality/consistency/planting.js';
import { type BenchRow, measureCall, measureCommand, sharedData } from './harness.js';

const WINDOW_LINES = 75;
const linesOf = (path: string): string[] => readFileSync(path, 'utf8').split('\n').slice(0, -1);
const wmt = (name: string): string => sharedData('systems', `wmt24.en-de.${name}`);

const shareOf = (outcomes: boolean[]): string =>
  `${((100 * outcomes.filter(Boolean).length) / outcomes.length).toFixed(0)}% of ${outcomes.length}`;

/** Checks the eight systems, with the text given `copies` times over as further documents. */
function checkSystems(scratch: string, copies: number): BenchRow {
  const systems = readdirSync(sharedData('systems')).flatMap((name) => name.match(/sys\..*/) ?? []);
  const [docs, ...texts] = ['docs', 'source.en', ...systems].map((name) => {
    const lines = linesOf(wmt(name));
    const copyOf = (copy: number): string[] => (name === 'docs' ? lines.map((mark) => `${mark}.${copy}`) : lines);
    writeFileSync(join(scratch, name), `${[...Array(copies).keys()].flatMap(copyOf).join('\n')}\n`);
    return join(scratch, name);
  });
  const flags = ['--docs', docs, '--from', 'en', '--to', 'de', '--json', '--threads', '1'];
  return {
    work: `consistency of 8 systems x ${copies}`,
    ours: measureCommand(scratch, ['consistency', ...texts, ...flags]),
  };
}

/** The share of swaps found, among those of terms that stand in `leastLines` or more lines. */
async function shareFound(plots: Plot[], donor: string[], leastLines: number): Promise<string> {
  const outcomes: boolean[] = [];
  for (const plot of plots) {
    const { target, plants } = plantSwaps(plot, donor, leastLines, 1);
    const { systems } = await measureConsistency({ ...plot, systems: [{ name: 'planted', lines: target }] }, plot);
    for (const plant of plants) outcomes.push(isFound(plant, systems[0].findings));
  }
  return shareOf(outcomes);
}

/** These applications played no part in tuning. */
async function plantInSoftware(to: string): Promise<BenchRow> {
  const outcomes: Record<'two' | 'more', boolean[]> = { two: [], more: [] };
  const ours = await measureCall(async () => {
    for (const application of ['gnome-software', 'shotwell']) {
      const path = sharedData('l10n', to, 'memory', `${application}.po.gz`);
      const [{ lines: source, labels }, { lines }] = [
        await readSegments(path, { side: 'source' }),
        await readSegments(path),
      ];
      const plot = { source, target: lines, labels, from: 'en', to };
      const { target, plants } = plantSwaps(plot, lines, 2, 1);
      const { systems } = await measureConsistency({ ...plot, systems: [{ name: 'planted', lines: target }] }, plot);
      for (const plant of plants)
        outcomes[plant.occurrences > 2 ? 'more' : 'two'].push(isFound(plant, systems[0].findings));
    }
  });
  const remark = `terms in 3+ lines: ${shareOf(outcomes.more)}; in just 2: ${shareOf(outcomes.two)}`;
  return { work: `measureConsistency, swaps planted in software, ${to}`, ours, remark };
}

export default async function* benchmark(scratch: string): AsyncIterable<BenchRow> {
  const testSet = (genre: string, from: string, to: string): string[] => [
    `test.${genre}`,
    from,
    to,
    ...[from, to, 'docs'].map((suffix) => sharedData('de-en', `test.${genre}.${suffix}`)),
  ];
  const sets = [
    ['WMT24 refB', 'en', 'de', wmt('source.en'), wmt('refB.de'), wmt('docs')],
    testSet('news', 'en', 'de'),
    testSet('talks', 'de', 'en'),
    testSet('software', 'en', 'de'),
  ];
  for (const [name, from, to, source, target, docs] of sets) {
    const whole = { source: linesOf(source), target: linesOf(target), marks: await readDocumentMarks(docs), from, to };
    const shares: string[] = [];
    const ours = await measureCall(async () => {
      for (const leastLines of [3, 2]) {
        const [inWhole, alone] = [[whole], windowsOf(whole, WINDOW_LINES)].map((plots) =>
          shareFound(plots, whole.target, leastLines),
        );
        shares.push(`terms in ${leastLines}+ lines: ${await inWhole}, ${await alone} in ${WINDOW_LINES} lines alone`);
      }
    });
    yield { work: `measureConsistency, swaps planted in ${name}`, ours, remark: shares.join('; ') };
  }
  for (const to of ['fr', 'ru', 'pl', 'ja', 'zh_CN']) yield await plantInSoftware(to);
  yield checkSystems(scratch, 1);
  yield checkSystems(scratch, 10);
}
