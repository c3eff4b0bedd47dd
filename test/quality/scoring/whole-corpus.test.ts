import { expect, test } from 'vitest';
import { scoreTexts } from '../../../src/quality/index.js';
import { demoData } from '../../support/demo-project.js';
import { readLines } from '../../support/index.js';

const reference = await readLines(demoData('train.de'));
const metrics = ['bleu', 'chrf', 'chrf++', 'ter'];

/** The reference with its first words moved to the end, and one word in `every` dropped. */
const spoilt = (every: number) =>
  reference.map((line, at) => {
    const words = line.split(' ');
    const turned = [...words.slice(at % 3), ...words.slice(0, at % 3)];
    return turned.filter((_, index) => (index + at) % every !== 0).join(' ');
  });

// The scores that sacreBLEU 2.6.0 gives these texts.
const SYSTEMS = [
  { lines: spoilt(3), scores: [9.394221, 55.170173, 55.049092, 42.463092] },
  { lines: spoilt(7), scores: [58.742341, 77.463798, 77.673489, 24.540275] },
];

// Threads start only for as much work as some sixty of these systems.
test.each([
  [2, 1],
  [80, 2],
])('%i systems on %i threads score as in sacreBLEU', { timeout: 60_000 }, async (count, threads) => {
  const given = Array.from({ length: count }, (_, at) => ({ name: `${at}`, ...SYSTEMS[at % 2] }));
  const { systems } = await scoreTexts(given, [reference], { metrics, threads });
  expect(systems.map((system) => metrics.map((metric) => system[metric]))).toEqual(
    given.map(({ scores }) => scores.map((score) => expect.closeTo(score, 5))),
  );
});
