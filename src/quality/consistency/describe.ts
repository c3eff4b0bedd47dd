import { groupBy } from '../../core/collections.js';
import type { ConsistencyFinding, TranslatedText } from './types.js';

/** `lines 1, 4 and 3 more`. In a job of several files, each has its name and its own numbers. */
export function describeLines(lines: number[], most: number, files: TranslatedText['files'] = []): string {
  const byFile = groupBy(lines.slice(0, most), (line) => files.findLast(({ firstLine }) => firstLine <= line));
  const lists = [...byFile].map(([file, own]) => {
    const numbers = own.map((line) => line + 1 - (file?.firstLine ?? 1));
    return `${file ? `${file.name} ` : ''}${own.length === 1 ? 'line' : 'lines'} ${numbers.join(', ')}`;
  });
  return lists.join('; ') + (lines.length > most ? ` and ${lines.length - most} more` : '');
}

/** What a finding is about, where its source and renderings do not tell. */
export function remarkOn({ kind, expected = [], forbidden }: ConsistencyFinding): string {
  const remarks = [
    kind === 'segment' && 'repeated segment',
    kind === 'shared' && 'one translation for different sources',
    forbidden && `${forbidden.join(' / ')} is forbidden`,
    expected.length > 0 && `the ${kind} has ${expected.join(' / ')}`,
  ];
  return remarks.filter(Boolean).join(', ');
}
