import { addToList, type Chain } from './chain.js';

export interface Block {
  documentBand: number;
  termBand: number;
  /** Any integer but 0. */
  seed: number;
}

/** What all blocks of a round start from. */
export interface Conditions {
  alpha: Float64Array;
  beta: number;
  /** The tokens in each topic. */
  totals: Float64Array;
}

/**
 * Draws a new topic for each token of a block from p(k) ∝ (n(term, k) + β) × pull(k), where
 * pull(k) = (n(document, k) + α(k)) / (n(k) + β × terms). Nearly all the mass lies on the few topics in the term's
 * list, so only those are visited; the β part is one running sum. Returns n(k) as this block leaves it.
 */
export function sampleBlock(chain: Chain, block: Block, conditions: Conditions): Float64Array {
  const { topics, listOfToken, topicOfToken, pieceStarts, lists, documentCounts } = chain;
  const { alpha, beta } = conditions;
  const betaSum = beta * chain.listOfTerm.length;
  const totals = conditions.totals.slice();
  const pulls = new Float64Array(topics);
  const firstPiece = block.termBand * chain.documents;
  const lastDocument = chain.bandStarts[block.documentBand + 1];
  // Xorshift32 in a register, since `Random` keeps its state in memory.
  let noise = block.seed | 0;

  for (let document = chain.bandStarts[block.documentBand]; document < lastDocument; document++) {
    const firstToken = pieceStarts[firstPiece + document];
    const lastToken = pieceStarts[firstPiece + document + 1];
    if (firstToken === lastToken) continue;
    const row = document * topics;
    let totalPull = 0;
    for (let topic = 0; topic < topics; topic++) {
      const pull = (documentCounts[row + topic] + alpha[topic]) / (totals[topic] + betaSum);
      pulls[topic] = pull;
      totalPull += pull;
    }

    for (let token = firstToken; token < lastToken; token++) {
      const list = listOfToken[token];
      const end = lists[list];
      const oldTopic = topicOfToken[token];
      const fullPull = pulls[oldTopic];
      const oldPull = (documentCounts[row + oldTopic] - 1 + alpha[oldTopic]) / (totals[oldTopic] - 1 + betaSum);

      // The old topic is set apart, since staying is the likeliest outcome and needs no further work.
      pulls[oldTopic] = 0;
      let oldEntry = 0;
      let otherMass = 0;
      for (let entry = list + 1; entry < end; entry += 2) {
        const topic = lists[entry];
        otherMass += lists[entry + 1] * pulls[topic];
        // `if (topic === oldTopic) oldEntry = entry`, without a branch to mispredict.
        oldEntry |= entry & (((topic ^ oldTopic) - 1) >> 31);
      }
      const remaining = lists[oldEntry + 1] - 1;
      const stayMass = (remaining + beta) * oldPull;
      const totalMass = stayMass + otherMass + beta * (totalPull - fullPull);
      noise ^= noise << 13;
      noise ^= noise >>> 17;
      noise ^= noise << 5;
      let draw = ((noise & 0x7fffffff) / 0x80000000) * totalMass - stayMass;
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
      addToList(lists, list, newTopic);
      topicOfToken[token] = newTopic;
      documentCounts[row + oldTopic]--;
      totals[oldTopic]--;
      pulls[oldTopic] = oldPull;
      const newPull = (++documentCounts[row + newTopic] + alpha[newTopic]) / (++totals[newTopic] + betaSum);
      totalPull += newPull - pulls[newTopic] + oldPull - fullPull;
      pulls[newTopic] = newPull;
    }
  }
  return totals;
}
