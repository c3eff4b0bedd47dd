import { sharedArray, sharedCopy } from '../../core/arrays.js';
import { joinArrays } from '../../core/join.js';
import type { CommonOptions } from '../../core/options.js';
import { type Rows, rowAt } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { countSignals, SIGNAL_NAMES } from '../../genre/signals/signals.js';
import { TopicInferrer } from '../../genre/topics/infer.js';
import { learnTopics } from '../../genre/topics/learn.js';
import type { TopicModel } from '../../genre/topics/model.js';
import { TOPIC_FORMAT } from '../../genre/topics/topic-file.js';
import { type StoredDocument, segmentReader } from '../database/corpora.js';
import { type DocumentFindings, saveDocumentFindings, saveTopicWords } from '../database/document-features.js';
import type { Project, Side } from '../database/project.js';
import { baseText, batchText, documentsOf } from './batch-text.js';
import { cachedModel } from './cache.js';
import { corpusLayout, sentencesIn } from './corpus.js';
import { type Batch, trainingPlan } from './plan.js';

const TOPICS_FORMAT = { kind: 'document topics', version: TOPIC_FORMAT.version };
const SIGNALS_FORMAT = { kind: 'document signals', version: 1 };
const WORDS_PER_TOPIC = 10;
/** A document's record is its token count, then the count of each signal. */
const RECORD = 1 + SIGNAL_NAMES.length;
const NOT_COUNTED = -1;

/** A row for each document of `trainingCorpus`. */
export interface DocumentFeatures {
  /** It takes the word ids of `trainingCorpus`; words from added text are unknown to it. */
  topicModel: TopicModel;
  /** Documents × topics. */
  topics: Float32Array;
  /** Documents × 7 rates per token, in the order of `SIGNAL_NAMES`. */
  signals: Float32Array;
}

/** The same values with one row for each document. */
function rowsByDocument({ values, starts }: Rows, documents: StoredDocument[]): Rows {
  const documentStarts = sharedArray(Int32Array, documents.length + 1);
  let sentence = 0;
  for (const [index, { segments }] of documents.entries()) {
    sentence += segments;
    documentStarts[index + 1] = starts[sentence];
  }
  return { values, starts: documentStarts };
}

function baseTopics(
  project: Project,
  side: Side,
  options: CommonOptions,
): Promise<{ model: TopicModel; proportions: Float32Array }> {
  const { base, training } = trainingPlan(project);
  const { topics, seed } = training.settings;
  const spec = { name: `${side}-topics-${topics}`, format: TOPICS_FORMAT, scope: base.scope };
  return cachedModel(project, spec, async () => {
    const { sentences, vocabulary } = await baseText(project, side, options);
    const { threads, reporter } = options;
    const documents = rowsByDocument(sentences, documentsOf(project, base));
    return learnTopics(documents, vocabulary, { language: project.languages[side], topics, seed, threads, reporter });
  });
}

async function batchTopics(project: Project, batch: Batch, side: Side, options: CommonOptions): Promise<Float32Array> {
  if (batch.isBase) return (await baseTopics(project, side, options)).proportions;
  const { topics } = trainingPlan(project).training.settings;
  const spec = { name: `${side}-topics-${topics}`, format: TOPICS_FORMAT, scope: batch.scope };
  return cachedModel(project, spec, async () => {
    const inferrer = new TopicInferrer((await baseTopics(project, side, options)).model);
    const known = new Vocabulary((await baseText(project, side, options)).vocabulary);
    const sentences = sentencesIn(await batchText(project, batch, side, options), (word) => known.idOf(word));
    const documents = documentsOf(project, batch);
    const words = rowsByDocument(sentences, documents);
    return joinArrays(documents.map((_, index) => sharedCopy(inferrer.infer(rowAt(words, index)))));
  });
}

function batchSignals(project: Project, batch: Batch, side: Side): Promise<Int32Array> {
  return cachedModel(project, { name: `${side}-signals`, format: SIGNALS_FORMAT, scope: batch.scope }, async () => {
    const documents = documentsOf(project, batch);
    const language = project.languages[side];
    const read = segmentReader(project, side);
    const records = sharedArray(Int32Array, documents.length * RECORD);
    for (const [index, { id }] of documents.entries()) {
      const { tokens, counts } = countSignals(read(id).join('\n'), language);
      records.set([tokens, ...SIGNAL_NAMES.map((name) => counts[name] ?? NOT_COUNTED)], index * RECORD);
    }
    return records;
  });
}

function ratesOf(records: Int32Array): Float32Array {
  const rates = sharedArray(Float32Array, (records.length / RECORD) * SIGNAL_NAMES.length);
  for (let record = 0, at = 0; record < records.length; record += RECORD) {
    const tokens = Math.max(1, records[record]);
    for (let signal = 1; signal < RECORD; signal++) rates[at++] = Math.max(0, records[record + signal]) / tokens;
  }
  return rates;
}

interface CountedFeatures extends Omit<DocumentFeatures, 'signals'> {
  records: Int32Array;
}

/** Documents × topics. */
export async function topicProportions(project: Project, side: Side, options: CommonOptions): Promise<Float32Array> {
  const topics: Float32Array[] = [];
  for (const batch of trainingPlan(project).parallel) topics.push(await batchTopics(project, batch, side, options));
  return joinArrays(topics);
}

export async function signalRecords(project: Project, side: Side): Promise<Int32Array> {
  const records: Int32Array[] = [];
  for (const batch of trainingPlan(project).parallel) records.push(await batchSignals(project, batch, side));
  return joinArrays(records);
}

async function countedFeatures(project: Project, side: Side, options: CommonOptions): Promise<CountedFeatures> {
  const topics = await topicProportions(project, side, options);
  const { model } = await baseTopics(project, side, options);
  return { topicModel: model, topics, records: await signalRecords(project, side) };
}

/** Copies the features of one side into the project's tables, for the documents that have none there. */
export async function storeFeatures(project: Project, side: Side, options: CommonOptions): Promise<void> {
  const { db } = project;
  const { topicModel, topics, records } = await countedFeatures(project, side, options);
  const { ids } = (await corpusLayout(project)).documents;
  const topicCount = trainingPlan(project).training.settings.topics;
  const stored = new Set(db.prepare('SELECT document_id FROM topics WHERE side = ?').pluck().all(side));
  if (ids.every((id) => stored.has(id))) return;
  function* findings(): Generator<DocumentFindings & { documentId: number }> {
    for (const [index, documentId] of ids.entries()) {
      if (stored.has(documentId)) continue;
      const [tokens, ...counts] = records.subarray(index * RECORD, (index + 1) * RECORD);
      const named = SIGNAL_NAMES.map((name, signal) => [name, counts[signal] === NOT_COUNTED ? null : counts[signal]]);
      const signals = { tokens, counts: Object.fromEntries(named) };
      yield { documentId, signals, topics: topics.subarray(index * topicCount, (index + 1) * topicCount) };
    }
  }
  const inferrer = new TopicInferrer(topicModel);
  const words = Array.from({ length: topicCount }, (_, topic) => inferrer.topWords(topic, WORDS_PER_TOPIC));
  db.transaction(() => {
    saveTopicWords(project, side, words);
    saveDocumentFindings(project, side, findings());
  })();
}

/** The topics and genre signals of the training documents. Those of the target side are made when first asked for. */
export async function documentFeatures(
  project: Project,
  side: Side,
  options: CommonOptions = {},
): Promise<DocumentFeatures> {
  const { topicModel, topics, records } = await countedFeatures(project, side, options);
  if (side === 'target' && project.isWritable) await storeFeatures(project, side, options);
  return { topicModel, topics, signals: ratesOf(records) };
}
