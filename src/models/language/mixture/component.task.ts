import { type Rows, RowsBuilder, rowAt, rowCount } from '../../../core/rows.js';
import { defineTask, type Task } from '../../../core/threads/task.js';
import type { NgramData } from '../ngram-data.js';
import { buildComponent, type Component } from './component.js';

interface ClusteredText {
  target: Rows;
  /** -1 for a sentence to leave out. */
  clusterOfSentence: Int32Array;
  background: NgramData;
}

/** A shard is the number of a cluster. */
const task: Task<ClusteredText, number, Component> = defineTask(
  'component',
  ({ target, clusterOfSentence, background }) =>
    (cluster) => {
      const sentences = new RowsBuilder();
      for (let sentence = 0; sentence < rowCount(target); sentence++) {
        if (clusterOfSentence[sentence] === cluster) sentences.addRow(rowAt(target, sentence));
      }
      return buildComponent(sentences.finish(), background);
    },
);
export default task;
