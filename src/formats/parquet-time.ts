import type { TimeUnit } from 'hyparquet';

const DIGITS: Record<TimeUnit, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** A count of units since 1970, in ISO 8601 with every digit. */
export function isoTime(count: bigint, unit: TimeUnit): string {
  const perSecond = 10n ** BigInt(DIGITS[unit]);
  const fraction = ((count % perSecond) + perSecond) % perSecond;
  const second = new Date(Number((count - fraction) / perSecond) * 1000).toISOString().split('.')[0];
  return `${second}.${String(fraction).padStart(DIGITS[unit], '0')}Z`;
}

/** Undoes `isoTime`. */
export function timeCount(iso: string): bigint {
  const [second, fraction] = iso.slice(0, -1).split('.');
  return BigInt(Date.parse(`${second}Z`) / 1000) * 10n ** BigInt(fraction.length) + BigInt(fraction);
}
