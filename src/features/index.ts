export type { DocumentSignals } from './document-signals.task.js';
export { extractFeatures, type FeatureOptions } from './extract.js';
export { countSignals, SIGNAL_NAMES, type SignalCounts, type SignalName, type Signals } from './signals.js';
export type { DocumentTopics } from './topics/document-topics.task.js';
export { type InferTopicOptions, inferTopics } from './topics/infer-files.js';
export { type LearnTopicOptions, learnTopicModel } from './topics/learn-files.js';
export type { TopicOverview, TopicSummary } from './topics/summary.js';
export { type ShowTopicOptions, showTopics } from './topics/topic-file.js';
