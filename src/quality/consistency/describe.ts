import type { ConsistencyFinding } from './types.js';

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
