import { sideData } from '../../backends/phrase/load-system.js';
import { highest } from '../../core/collections.js';
import type { CommonOptions } from '../../core/options.js';
import { countSignals, type Signals } from '../../genre/signals/signals.js';
import { TopicInferrer } from '../../genre/topics/infer.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import type { Project } from '../../project/database/project.js';
import { documentFeatures } from '../../project/training/document-features.js';

export interface DocumentProfile extends Signals {
  /** The largest first. Topics are numbered from 0. */
  topics: { topic: number; share: number; words: string[] }[];
}

const TOPICS_SHOWN = 3;
const WORDS_SHOWN = 4;
const LEAST_SHARE = 0.15;

/** Describes source documents by their genre signals and their main topics under a project's model. */
export async function documentProfiler(
  project: Project,
  options: CommonOptions,
): Promise<(lines: string[]) => DocumentProfile> {
  const language = project.languages.source;
  const reader = new SourceReader(await sideData(project, 'source', options));
  const inferrer = new TopicInferrer((await documentFeatures(project, 'source', options)).topicModel);
  const wordsOfTopic: string[][] = [];
  return (lines) => {
    const shares = inferrer.infer(joinWords(lines.map((line) => reader.read(line))));
    const topics = highest(shares.length, TOPICS_SHOWN, (topic) => shares[topic])
      .filter((topic, rank) => rank === 0 || shares[topic] >= LEAST_SHARE)
      .map((topic) => {
        wordsOfTopic[topic] ??= inferrer.topWords(topic, WORDS_SHOWN);
        return { topic, share: shares[topic], words: wordsOfTopic[topic] };
      });
    return { ...countSignals(lines.join('\n'), language), topics };
  };
}
