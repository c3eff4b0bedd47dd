import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type MetricName, scoreFiles } from 'genrewise';
import {
  type Benchmark,
  type BenchRow,
  measure,
  measureCall,
  measureCommand,
  medianOf,
  sharedData,
} from './harness.js';

const python = process.env.PEER_PYTHON;
const reference = sharedData('systems', 'wmt24.en-de.refA.de');
const systems = readdirSync(sharedData('systems'))
  .filter((name) => name.includes('.sys.'))
  .map((name) => sharedData('systems', name));

function compare(
  scratch: string,
  work: string,
  metric: MetricName,
  files: string[],
  against: string,
  runs: number,
): BenchRow {
  const stdout = join(scratch, 'scores.txt');
  const args = ['score', ...files, '--ref', against, '--metrics', metric, '--json', '--threads', '1'];
  const ours = medianOf(runs, () => measureCommand(scratch, args, { stdout }));
  const scores: string[] = JSON.parse(readFileSync(stdout, 'utf8')).systems.map((system: Record<string, number>) =>
    system[metric].toFixed(4),
  );
  if (!python) return { work, ours };
  const command = [python, '-m', 'sacrebleu', against, '-i', ...files, '-m', metric, '-w', '4', '-b', '-f', 'text'];
  const peer = medianOf(runs, () => measure(scratch, command, { stdout }));
  const printed = readFileSync(stdout, 'utf8').match(/\d+\.\d{4}\b/g) ?? [];
  const equal = scores.filter((score, index) => score === printed[index]).length;
  return {
    work,
    ours,
    peer: { ...peer, name: 'sacreBLEU' },
    remark: `${equal} of ${scores.length} equal to four decimals`,
  };
}

const benchmark: Benchmark = async function* (scratch) {
  yield compare(scratch, 'BLEU, eight systems', 'bleu', systems, reference, 5);
  yield compare(scratch, 'chrF, eight systems', 'chrf', systems, reference, 3);
  yield compare(scratch, 'TER, eight systems', 'ter', systems, reference, 1);
  const otherReference = sharedData('systems', 'wmt24.en-de.refB.de');
  const large = [systems, systems.map(() => otherReference)].map((files, index) => {
    const path = join(scratch, `large${index}.txt`);
    writeFileSync(
      path,
      files
        .map((file) => readFileSync(file, 'utf8'))
        .join('')
        .repeat(4),
    );
    return path;
  });
  yield compare(scratch, 'BLEU, 32,000 paragraphs against the other reference', 'bleu', [large[0]], large[1], 1);
  yield {
    work: 'scoreFiles(), BLEU and chrF of eight systems',
    ours: await measureCall(() => scoreFiles(systems, { references: [reference], threads: 1 })),
  };
};

export default benchmark;
