import type { Quantity } from './quantities.js';

/** For each dimension, the size of each unit in a common one. */
const SIZES: readonly Partial<Record<string, number>>[] = [
  { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144, mi: 1609.344 },
  { mg: 0.001, g: 1, kg: 1000, oz: 28.3495, lb: 453.592 },
  { ml: 0.001, cl: 0.01, dl: 0.1, l: 1, gal: 3.78541 },
  { ha: 1, ac: 0.404686 },
  { 'km/h': 1, mph: 1.609344 },
  { ms: 0.001, s: 1, min: 60, h: 3600, day: 86_400, week: 604_800 },
  { month: 1, year: 12 },
];
/** People round when they change systems, as from 10 miles to 15 km. Within one they need not. */
const IMPERIAL = /^(?:in|ft|yd|mi|oz|lb|gal|ac|mph|°F)$/;
const ROUNDING = 0.1;

function converted(value: number, from: string, to: string): number {
  if (from === '°F' && to === '°C') return (value - 32) / 1.8;
  if (from === '°C' && to === '°F') return value * 1.8 + 32;
  const sizes = SIZES.find((each) => from in each);
  return (value * (sizes?.[from] ?? Number.NaN)) / (sizes?.[to] ?? Number.NaN);
}

/** Whether `rendered` is the same amount as `stated`, in another unit. */
export function isConversion(stated: Quantity, rendered: Quantity): boolean {
  const agrees = (from: string, to: string): boolean => {
    const exact = converted(stated.values[0], from, to);
    const gap = Math.abs(exact - rendered.values[0]);
    return gap <= Math.abs(exact) * (IMPERIAL.test(from) === IMPERIAL.test(to) ? 1e-3 : ROUNDING);
  };
  const [given, taken] = [stated.unit?.symbols ?? [], rendered.unit?.symbols ?? []];
  if (stated.values[0] === rendered.values[0]) return false;
  return given.some((from) => !taken.includes(from) && taken.some((to) => agrees(from, to)));
}
