import { type Rows, rowAt } from '../../core/rows.js';
import { defineTask } from '../../core/threads/task.js';
import { TopicInferrer } from './infer.js';
import type { TopicModel } from './model.js';

interface InferenceContext {
  model: TopicModel;
  documents: Rows;
}

/** The topic proportions of the listed documents, end to end. */
export default defineTask<InferenceContext, number[], Float32Array>('topic-inference', ({ model, documents }) => {
  const inferrer = new TopicInferrer(model);
  return (listed) => {
    const proportions = new Float32Array(listed.length * model.topics);
    for (let at = 0; at < listed.length; at++)
      proportions.set(inferrer.infer(rowAt(documents, listed[at])), at * model.topics);
    return proportions;
  };
});
