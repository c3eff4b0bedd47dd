import type { CommonOptions } from '../../core/options.js';
import { TopicInferrer } from '../../genre/topics/infer.js';
import { toDistribution } from '../../genre/vsm/similarity.js';
import {
  genreSpace,
  genreVector,
  meanRates,
  provenanceSpace,
  type SpaceName,
  signalRates,
} from '../../genre/vsm/spaces.js';
import { PhraseIndex } from '../../models/phrases/phrase-index.js';
import { PAIR_COUNT, pairRow, TARGET_LENGTH, TARGET_POSITION } from '../../models/phrases/record.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import type { Project } from '../../project/database/project.js';
import { cachedModel } from '../../project/training/cache.js';
import { corpusLayout, corpusSide } from '../../project/training/corpus.js';
import { documentFeatures } from '../../project/training/document-features.js';
import { documentSpaces } from '../../project/training/document-spaces.js';
import { phraseIndex } from '../../project/training/phrase-index.js';
import { digestOf } from '../../project/training/plan.js';
import { pairVector, type SpaceTarget } from './features/pair-vectors.js';
import type { SampleDocument, VectorChoice } from './methods.js';

const TARGETS_FORMAT = { kind: 'vector space targets', version: 1 };

function addTo(sum: Float32Array, weight: number, vector: Float32Array): void {
  for (let axis = 0; axis < sum.length; axis++) sum[axis] += weight * vector[axis];
}

function contains(sentence: Int32Array, words: Int32Array, start: number, length: number): boolean {
  for (let at = sentence.indexOf(words[start]); at >= 0; at = sentence.indexOf(words[start], at + 1)) {
    let same = 1;
    while (same < length && sentence[at + same] === words[start + same]) same++;
    if (same === length) return true;
  }
  return false;
}

/** A text has no label, so its vector sums those of the pairs found in it (Chen, Kuhn and Foster 2013). */
async function provenanceTarget(
  project: Project,
  sample: SampleDocument[],
  options: CommonOptions,
): Promise<SpaceTarget> {
  const { labels, labelOf } = (await corpusLayout(project)).documents;
  const space = provenanceSpace(labelOf, labels.length, (await documentSpaces(project, options)).documentWords);
  const index = new PhraseIndex(await phraseIndex(project, options));
  const sourceReader = new SourceReader(await corpusSide(project, 'source', options));
  const targetReader = new SourceReader(await corpusSide(project, 'target', options));
  const sum = new Float32Array(space.dimensions);
  const vector = new Float32Array(space.dimensions);
  const addPairs = (record: Int32Array, reference: Int32Array): void => {
    for (let pair = 0; pair < record[PAIR_COUNT]; pair++) {
      const [start, length] = [TARGET_POSITION, TARGET_LENGTH].map((field) => record[pairRow(pair) + field]);
      if (contains(reference, index.data.text.target.words, start, length))
        addTo(sum, 1, pairVector(space, record, pair, vector));
    }
  };
  for (const { source, target } of sample) {
    source.forEach((line, at) => {
      const { words } = sourceReader.read(line);
      const reference = targetReader.read(target[at]).words;
      for (let start = 0; start < words.length; start++) {
        for (const phrase of index.finder.phrasesAt(words, start)) addPairs(index.recordOf(phrase), reference);
      }
    });
  }
  return { space, target: toDistribution(sum) };
}

async function featureTarget(
  project: Project,
  name: SpaceName,
  side: VectorChoice['side'],
  sample: SampleDocument[],
  options: CommonOptions,
): Promise<SpaceTarget> {
  const { topicModel, topics, signals } = await documentFeatures(project, side, options);
  const space = name === 'topic' ? { name, dimensions: topicModel.topics, vectors: topics } : genreSpace(signals);
  const reader = new SourceReader(await corpusSide(project, side, options));
  const inferrer = new TopicInferrer(topicModel);
  const means = meanRates(signals);
  const sum = new Float32Array(space.dimensions);
  for (const { [side]: lines } of sample) {
    const words = joinWords(lines.map((line) => reader.read(line)));
    addTo(
      sum,
      words.length,
      name === 'topic' ? inferrer.infer(words) : genreVector(signalRates(lines, project.languages[side]), means),
    );
  }
  return { space, target: toDistribution(sum) };
}

/** Each chosen space, with the place of the sample in it. Only provenance and the target side read its translations. */
export function vectorTargets(
  project: Project,
  { spaces, side }: VectorChoice,
  sample: SampleDocument[],
  options: CommonOptions,
): Promise<SpaceTarget[]> {
  return cachedModel(
    project,
    { name: `vectors-${digestOf([spaces, side, sample])}`, format: TARGETS_FORMAT },
    async () => {
      const targets: SpaceTarget[] = [];
      for (const name of spaces) {
        targets.push(
          await (name === 'provenance'
            ? provenanceTarget(project, sample, options)
            : featureTarget(project, name, side, sample, options)),
        );
      }
      return targets;
    },
  );
}
