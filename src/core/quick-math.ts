// Math.log and Math.exp are calls out of compiled code. These are inlined, and agree with them to twelve digits.

const STEP_BITS = 9;
const STEPS = 2 ** STEP_BITS;
const FRACTION_BITS = 23;
const EXPONENT_BIAS = 127;

const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);
const stepLogs = new Float64Array(STEPS).map((_, step) => Math.log1p(step / STEPS));
const stepPowers = new Float64Array(STEPS).map((_, step) => 2 ** (step / STEPS));
const doublings = new Float64Array(2 * EXPONENT_BIAS + 1).map((_, at) => 2 ** (at - EXPONENT_BIAS));

export function quickLog(value: number): number {
  if (!(value > 1e-37 && value < 1e37)) return Math.log(value);
  single[0] = value;
  const steps = singleBits[0] >> (FRACTION_BITS - STEP_BITS);
  singleBits[0] = steps << (FRACTION_BITS - STEP_BITS);
  const rest = value / single[0] - 1;
  const whole = ((steps >> STEP_BITS) - EXPONENT_BIAS) * Math.LN2 + stepLogs[steps & (STEPS - 1)];
  return whole + rest * (1 - rest * (1 / 2 - rest * (1 / 3 - rest / 4)));
}

export function quickExp(power: number): number {
  if (!(power > -85 && power < 85)) return Math.exp(power);
  const steps = (power * (STEPS / Math.LN2)) | 0;
  const rest = power - steps * (Math.LN2 / STEPS);
  const whole = doublings[(steps >> STEP_BITS) + EXPONENT_BIAS] * stepPowers[steps & (STEPS - 1)];
  return whole * (1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6))));
}
