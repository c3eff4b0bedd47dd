import { formatShare, printable } from '../core/display.js';
import { sumBy } from '../core/numbers.js';
import type { TagResult } from '../project/analysis/tag-options.js';
import { formatTable } from './common.js';

function describeMix({ genres, groups = [] }: TagResult): string {
  const total = genres.reduce((sum, { documents }) => sum + documents, 0);
  if (total === 0) return 'No documents were found.';
  const rows = genres.map(({ genre, documents }) => [
    printable(genre),
    String(documents),
    formatShare(documents / total),
  ]);
  const descriptions = groups.flatMap(({ genre, traits, words, examples }) => [
    '',
    `${genre}: ${traits.join(', ') || 'near the average in style'}`,
    `  favours ${words.join(' ')}`,
    `  typical: ${examples.join(', ')}`,
  ]);
  return ['', formatTable(['genre', 'documents', 'share'], rows), ...descriptions.map(printable)].join('\n');
}

function describeSample(sample: NonNullable<TagResult['sample']>): string {
  const total = sumBy(sample, ({ words }) => words);
  const rows = sample.map(({ genre, documents, words }) => [
    printable(genre),
    String(documents),
    String(words),
    formatShare(words / total || 0),
  ]);
  return formatTable(['sampled', 'documents', 'words', 'share'], rows);
}

function describeCounts({ read, kept, dropped }: TagResult['counts']): string {
  const reasons = Object.entries(dropped).map(([reason, count]) => `${count} ${reason}`);
  return `Read ${read}, kept ${kept}, dropped ${read - kept}${reasons.length > 0 ? `: ${reasons.join(', ')}` : ''}.`;
}

export function describeTagging(result: TagResult): string {
  const { sample, counts, shards, advice } = result;
  return [
    describeMix(result),
    sample && describeSample(sample),
    describeCounts(counts),
    shards && `Shards: ${shards.written} written, ${shards.resumed} finished before, ${shards.failed} failed.`,
    advice,
  ]
    .filter(Boolean)
    .join('\n\n');
}
