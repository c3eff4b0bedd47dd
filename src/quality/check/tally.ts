import { groupBy } from '../../core/collections.js';
import type { Finding } from './types.js';

/** A row for each kind of finding, those with most errors first. */
export function tallyOf(findings: Finding[]): [kind: string, errors: number, warnings: number][] {
  return [...groupBy(findings, ({ kind }) => kind)]
    .map(([kind, own]): [string, number, number] => {
      const errors = own.filter(({ severity }) => severity === 'error').length;
      return [kind, errors, own.length - errors];
    })
    .sort((one, other) => other[1] - one[1] || other[2] - one[2]);
}
