import { Random } from '../../../core/random.js';

/** What is known at one step of a translation. The last choice stands for all the pieces that are not listed. */
export interface StepFeatures {
  /** Of the document, the sentence and the step. */
  shared: Float32Array;
  /** A row for each choice. */
  own: Float32Array;
  logProbabilities: number[];
}

export interface Example extends StepFeatures {
  /** The choice that the human translator made. */
  chosen: number;
}

const UNITS = 24;
const EPOCHS = 4;
/** A small dev set is gone through more often, up to this many updates. */
const LEAST_UPDATES = 1500;
const MOST_EPOCHS = 12;
const BATCH = 64;
const RATE = 0.01;
const DECAY = 0.02;

export const gateSize = (features: number): number => UNITS * (features + 1);

/**
 * A network of one small layer that turns the evidence for each choice into a bonus for its log probability. Its
 * parameters are the output weights, then each feature's weights into the layer.
 */
export class Gate {
  /** The layer's activity for each choice of the last step. */
  private activity: Float32Array = new Float32Array(0);

  constructor(readonly parameters: Float32Array) {}

  /** The new log probability of each choice. */
  score({ shared, own, logProbabilities }: StepFeatures): number[] {
    const { length } = logProbabilities;
    const width = own.length / length;
    if (this.activity.length < length * UNITS) this.activity = new Float32Array(2 * length * UNITS);
    const { parameters, activity } = this;
    const addInputs = (
      values: Float32Array,
      start: number,
      count: number,
      firstFeature: number,
      choice: number,
    ): void => {
      for (let at = 0; at < count; at++) {
        const value = values[start + at];
        if (value === 0) continue;
        const row = (1 + firstFeature + at) * UNITS;
        for (let unit = 0; unit < UNITS; unit++) activity[choice * UNITS + unit] += value * parameters[row + unit];
      }
    };
    activity.fill(0, 0, UNITS);
    addInputs(shared, 0, shared.length, 0, 0);
    for (let choice = 1; choice < length; choice++) activity.copyWithin(choice * UNITS, 0, UNITS);
    const scores = logProbabilities.map((score, choice) => {
      addInputs(own, choice * width, width, shared.length, choice);
      let bonus = 0;
      for (let unit = 0; unit < UNITS; unit++) bonus += parameters[unit] * Math.max(0, activity[choice * UNITS + unit]);
      return score + bonus;
    });
    const best = Math.max(...scores);
    const total = best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
    return scores.map((score) => score - total);
  }

  /** Adds the gradient of the example's negative log likelihood. */
  addGradient(example: Example, gradient: Float32Array): void {
    const { shared, own, chosen } = example;
    const scores = this.score(example);
    const { parameters, activity } = this;
    const width = own.length / scores.length;
    const [errors, allErrors] = [new Float32Array(UNITS), new Float32Array(UNITS)];
    const spread = (values: Float32Array, firstFeature: number, byUnit: Float32Array): void => {
      for (let at = 0; at < values.length; at++) {
        const row = (1 + firstFeature + at) * UNITS;
        if (values[at] !== 0)
          for (let unit = 0; unit < UNITS; unit++) gradient[row + unit] += values[at] * byUnit[unit];
      }
    };
    for (const [choice, score] of scores.entries()) {
      const error = Math.exp(score) - (choice === chosen ? 1 : 0);
      if (Math.abs(error) < 1e-3) continue;
      for (let unit = 0; unit < UNITS; unit++) {
        const active = Math.max(0, activity[choice * UNITS + unit]);
        gradient[unit] += error * active;
        errors[unit] = active > 0 ? error * parameters[unit] : 0;
        allErrors[unit] += errors[unit];
      }
      spread(own.subarray(choice * width, (choice + 1) * width), shared.length, errors);
    }
    spread(shared, 0, allErrors);
  }
}

/** Makes the human choices likely, by Adam with weight decay. It starts from no bonus at all, which is the plain model. */
export function trainGate(examples: Example[], features: number, seed: number): Gate {
  const random = new Random(seed);
  const parameters = new Float32Array(gateSize(features)).map((_, at) =>
    at < UNITS ? 0 : 0.6 * (random.next() - 0.5),
  );
  const gate = new Gate(parameters);
  const [gradient, mean, variance] = [0, 1, 2].map(() => new Float32Array(parameters.length));
  const perEpoch = examples.length / BATCH;
  const updates = Math.floor(Math.max(EPOCHS * perEpoch, Math.min(LEAST_UPDATES, MOST_EPOCHS * perEpoch)));
  for (let update = 1; update <= updates; update++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) gate.addGradient(examples[random.below(examples.length)], gradient);
    const rate = RATE * (1 - update / updates);
    const correction = Math.sqrt(1 - 0.999 ** update) / (1 - 0.9 ** update);
    for (let at = 0; at < parameters.length; at++) {
      mean[at] += 0.1 * (gradient[at] - mean[at]);
      variance[at] += 0.001 * (gradient[at] ** 2 - variance[at]);
      parameters[at] -= rate * ((correction * mean[at]) / (Math.sqrt(variance[at]) + 1e-6) + DECAY * parameters[at]);
    }
  }
  return gate;
}
