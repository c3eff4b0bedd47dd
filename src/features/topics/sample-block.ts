import { addToList, type Chain, UNIT_LIST, UNIT_SIZE, UNIT_TOPIC, UNIT_WEIGHT } from './chain.js';

export interface Block {
  documentBand: number;
  termBand: number;
  /** Any integer but 0. */
  seed: number;
}

/** What stays fixed while blocks are sampled side by side. */
export interface Conditions {
  alpha: Float64Array;
  beta: number;
  /** 1 / (tokens in the topic + β × terms). */
  topicScales: Float64Array;
}

/**
 * Draws a new topic for each unit of a block from p(k) ∝ (n(term, k) + β) × pull(k), where
 * pull(k) = (n(document, k) + α(k)) × scale(k). Nearly all the mass lies on the few topics in the term's list, so only
 * those are visited; the β part is one running total. Changes of the topics' sizes are added to `shifts`.
 */
export function sampleBlock(chain: Chain, block: Block, conditions: Conditions, shifts: Float64Array): void {
  const { topics, units, unitStarts, lists, documentCounts } = chain;
  const { alpha, beta, topicScales } = conditions;
  const pulls = new Float64Array(topics);
  const firstPiece = block.termBand * chain.documents;
  const lastDocument = chain.bandStarts[block.documentBand + 1];
  // Inline, since a call to `Random` for each unit is a measurable share of the sweep.
  let noise = block.seed | 0;

  for (let document = chain.bandStarts[block.documentBand]; document < lastDocument; document++) {
    const firstUnit = unitStarts[firstPiece + document];
    const lastUnit = unitStarts[firstPiece + document + 1];
    if (firstUnit === lastUnit) continue;
    const row = document * topics;
    let totalPull = 0;
    for (let topic = 0; topic < topics; topic++) {
      const pull = (documentCounts[row + topic] + alpha[topic]) * topicScales[topic];
      pulls[topic] = pull;
      totalPull += pull;
    }

    for (let unit = firstUnit; unit < lastUnit; unit += UNIT_SIZE) {
      const list = units[unit + UNIT_LIST];
      const weight = units[unit + UNIT_WEIGHT];
      const oldTopic = units[unit + UNIT_TOPIC];
      const end = lists[list];
      const fullPull = pulls[oldTopic];
      const oldPull = (documentCounts[row + oldTopic] - weight + alpha[oldTopic]) * topicScales[oldTopic];

      // The old topic is set apart, since staying is the likeliest outcome and needs no further work.
      pulls[oldTopic] = 0;
      let oldEntry = 0;
      let otherMass = 0;
      for (let entry = list + 1; entry < end; entry += 2) {
        const topic = lists[entry];
        otherMass += lists[entry + 1] * pulls[topic];
        oldEntry |= entry & (((topic ^ oldTopic) - 1) >> 31);
      }
      const remaining = lists[oldEntry + 1] - weight;
      const stayMass = (remaining + beta) * oldPull;
      noise ^= noise << 13;
      noise ^= noise >>> 17;
      noise ^= noise << 5;
      let draw =
        ((noise & 0x7fffffff) / 0x80000000) * (stayMass + otherMass + beta * (totalPull - fullPull)) - stayMass;
      if (draw < 0) {
        pulls[oldTopic] = fullPull;
        continue;
      }

      let newTopic = -1;
      if (draw < otherMass) {
        for (let entry = list + 1; draw >= 0 && entry < end; entry += 2) {
          newTopic = lists[entry];
          draw -= lists[entry + 1] * pulls[newTopic];
        }
      } else {
        draw = (draw - otherMass) / beta;
        while (draw >= 0 && newTopic < topics - 1) draw -= pulls[++newTopic];
      }

      if (remaining > 0) lists[oldEntry + 1] = remaining;
      else {
        lists[oldEntry] = lists[end - 2];
        lists[oldEntry + 1] = lists[end - 1];
        lists[list] = end - 2;
      }
      addToList(lists, list, newTopic, weight);
      units[unit + UNIT_TOPIC] = newTopic;
      documentCounts[row + oldTopic] -= weight;
      documentCounts[row + newTopic] += weight;
      shifts[oldTopic] -= weight;
      shifts[newTopic] += weight;
      const gain = weight * topicScales[newTopic];
      pulls[oldTopic] = oldPull;
      pulls[newTopic] += gain;
      totalPull += gain + oldPull - fullPull;
    }
  }
}
