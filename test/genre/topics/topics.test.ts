import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { rowAt, rowsFrom } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { startChain } from '../../../src/genre/topics/chain.js';
import { TopicInferrer } from '../../../src/genre/topics/infer.js';
import { type LearntTopics, learnTopics, type TopicOptions } from '../../../src/genre/topics/learn.js';
import { digammaRise } from '../../../src/genre/topics/priors.js';
import { sampleBlock } from '../../../src/genre/topics/sample-block.js';
import { summarizeTopics } from '../../../src/genre/topics/summary.js';
import { root } from '../../support/index.js';
import { encode, plantedTexts, SUBJECTS } from './planted.js';

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

async function learn(texts: string[][], options: Partial<TopicOptions> = {}) {
  const { rows, vocabulary } = encode(texts);
  const learnt = await learnTopics(rows, vocabulary.toData(), { language: 'en', topics: 4, threads: 1, ...options });
  return { ...learnt, rows, vocabulary, inferrer: new TopicInferrer(learnt.model) };
}

/** The subjects of each topic's ten likeliest words. */
function subjectsOf({ model }: LearntTopics) {
  const inferrer = new TopicInferrer(model);
  return Array.from({ length: model.topics }, (_, topic) =>
    [...new Set(inferrer.topWords(topic, 10).map((word) => word.replace(/\d+/, '')))].join('+'),
  );
}

describe('the sampler', () => {
  test('visits states as often as the exact posterior says', () => {
    const texts = [
      [0, 0, 1],
      [1, 2],
    ];
    const [alpha, beta, termCount] = [Float64Array.of(0.3, 0.8, 0.5), 0.4, 3];
    const tokens = texts.flatMap((terms, document) => terms.map((term) => ({ term, document })));
    // The chain rule: each token's probability given the ones before it.
    const joint = Array.from({ length: 3 ** tokens.length }, (_, state) => {
      const topicAt = (at: number) => Math.floor(state / 3 ** at) % 3;
      return tokens.reduce((product, { term, document }, at) => {
        const earlier = tokens.filter((_, other) => other < at && topicAt(other) === topicAt(at));
        const inDocument = earlier.filter((other) => other.document === document).length + alpha[topicAt(at)];
        const ofTerm = earlier.filter((other) => other.term === term).length + beta;
        return (product * inDocument * ofTerm) / (earlier.length + beta * termCount);
      }, 1);
    });

    let { chain, totals } = startChain(rowsFrom(texts), termCount, 3, 1);
    const [random, visits, sweeps] = [new Random(1), new Float64Array(joint.length), 200_000];
    for (let sweep = 0; sweep < sweeps; sweep++) {
      totals = sampleBlock(
        chain,
        { documentBand: 0, termBand: 0, seed: 1 + random.below(2 ** 30) },
        { alpha, beta, totals },
      );
      visits[chain.topicOfToken.reduce((state, topic, at) => state + topic * 3 ** at, 0)]++;
    }
    const total = sum(joint);
    expect(sum(joint.map((mass, state) => Math.abs(mass / total - visits[state] / sweeps))) / 2).toBeLessThan(0.02);
  });

  test.each([
    [0.01, 1],
    [0.3, 7],
    [2, 500],
    [900, 100_000],
  ])('digammaRise(%f, %i) is the sum it stands for', (prior, count) => {
    expect(digammaRise(prior, count)).toBeCloseTo(
      sum(Array.from({ length: count }, (_, step) => 1 / (prior + step))),
      4,
    );
  });

  test('finds planted topics and their shares', async () => {
    const texts = plantedTexts(200, 60);
    const ours = await learn(texts);
    expect(subjectsOf(ours).sort()).toEqual([...SUBJECTS].sort());
    const topicOf = SUBJECTS.map((subject) => subjectsOf(ours).indexOf(subject));
    for (const [document, words] of texts.entries()) {
      const truth = words.filter((word) => word.startsWith(SUBJECTS[document % 4])).length / words.length;
      expect(Math.abs(ours.proportions[document * 4 + topicOf[document % 4]] - truth)).toBeLessThan(0.04);
    }
  });

  // npm leaves the optional package out where it has no compiler.
  test.runIf(existsSync(join(root, 'node_modules', 'lda-topic-model')))('agrees with lda-topic-model', async () => {
    const texts = plantedTexts(200, 60);
    const ours = await learn(texts);
    // The package takes no seed and now and then merges two subjects, so it gets a few tries.
    let theirs = await learn(texts, { sampler: 'lda-topic-model', iterations: 60 });
    for (
      let tries = 0;
      tries < 10 && new Set(subjectsOf(theirs).filter((name) => SUBJECTS.includes(name))).size < 4;
      tries++
    ) {
      theirs = await learn(texts, { sampler: 'lda-topic-model', iterations: 60 });
    }
    const theirTopics = subjectsOf(ours).map((subject) => subjectsOf(theirs).indexOf(subject));
    const gaps = ours.proportions.map((share, at) =>
      Math.abs(share - theirs.proportions[at - (at % 4) + theirTopics[at % 4]]),
    );
    expect(sum(gaps) / gaps.length).toBeLessThan(0.01);
  });

  test('learns a larger prior for the topic that more documents use', async () => {
    const learnt = await learn(plantedTexts(600, 40).filter((_, at) => at % 4 === 0 || at < 120));
    const sea = subjectsOf(learnt).indexOf('sea');
    for (const [topic, prior] of learnt.model.alpha.entries())
      if (topic !== sea) expect(learnt.model.alpha[sea]).toBeGreaterThan(2 * prior);
  });

  test('infers the documents that the sample left out', async () => {
    const learnt = await learn(plantedTexts(1500, 40), { sampleWords: 6000 });
    const topicOf = SUBJECTS.map((subject) => subjectsOf(learnt).indexOf(subject));
    for (let document = 0; document < 1500; document++)
      expect(learnt.proportions[document * 4 + topicOf[document % 4]]).toBeGreaterThan(0.5);
  });

  test('follows the seed', async () => {
    const bytes = async (seed: number) => (await learn(plantedTexts(20, 20), { seed })).model.termProbabilities;
    expect(await bytes(1)).toEqual(await bytes(1));
    expect(await bytes(2)).not.toEqual(await bytes(1));
  });
});

describe('terms', () => {
  const termsOf = async (language: string, text: string) =>
    new Vocabulary((await learn([text.split(' ')], { language })).model.terms).words();

  test.each([
    ['en', 'The Cat cat , 12 x constructor toString', ['cat', 'constructor', 'tostring']],
    ['de', 'Tür Tu\u0308r Maße Masse', ['tür', 'maße', 'masse']],
    ['tr', 'ILIK ılık', ['ılık']],
    ['ar', 'كَتَبَ كتب \u061cكتب', ['كتب']],
    ['zh', '猫 狗 。', ['猫', '狗']],
  ])('%s: %s', async (language, text, terms) => expect(await termsOf(language, text)).toEqual(terms));

  test.each([[[[], ['!!!'], ['cat', 'dog']]], [[[], ['!!!']]]])(
    'empty documents get the prior in %j',
    async (texts) => {
      const { model, proportions, inferrer } = await learn(texts);
      const prior = Float32Array.from(model.alpha, (value) => value / sum(model.alpha));
      expect(sum(prior)).toBeCloseTo(1, 6);
      for (const row of [proportions.slice(0, 4), proportions.slice(4, 8), inferrer.infer([-1, -1])])
        expect(row).toEqual(prior);
      expect(sum(proportions)).toBeCloseTo(texts.length, 5);
    },
  );
});

describe('inference', async () => {
  const { inferrer, model, proportions, rows } = await learn(plantedTexts(200, 60));

  test('depends neither on what came before nor on word order', () => {
    const fresh = new TopicInferrer(model).infer(rowAt(rows, 5));
    inferrer.infer(rows.values);
    expect(inferrer.infer(rowAt(rows, 5).toReversed())).toEqual(fresh);
  });

  test('agrees with the sampler on the training documents', () => {
    for (let document = 0; document < 200; document++) {
      for (const [topic, share] of inferrer.infer(rowAt(rows, document)).entries()) {
        expect(Math.abs(share - proportions[document * 4 + topic])).toBeLessThan(0.02);
      }
    }
  });
});

test('coherence is the NPMI of the top words', async () => {
  const learnt = await learn([['cat', 'dog'], ['cat', 'dog'], ['cat'], ['fish'], []], { topics: 1 });
  const overview = summarizeTopics(learnt, learnt.rows, ['a', 'b', 'c', 'd', 'e']);
  const catDog = Math.log(2 / 4 / ((3 / 4) * (2 / 4))) / -Math.log(2 / 4);
  expect(overview.coherence).toBeCloseTo((catDog - 1 - 1) / 3, 10);
  expect(overview.topics[0].documents.map(({ id }) => id)).toEqual(['a', 'b', 'c', 'd']);
});
