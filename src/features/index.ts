export { countSignals, SIGNAL_NAMES, type SignalCounts, type SignalName, type Signals } from './signals.js';
export { TopicInferrer } from './topics/infer.js';
export { type LearntTopics, learnTopics, type TopicOptions } from './topics/learn.js';
export type { TopicModel } from './topics/model.js';
export { learnWordClasses, type WordClassOptions } from './word-classes.js';
