import { InputError } from '../../../core/errors.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../../core/options.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import { chrfMetric } from '../../../quality/metrics/chrf.js';
import type { Backend, Draft, SourceSegment } from '../../backend.js';
import type { NeuralModel } from '../model.js';
import { inBatches } from '../search/batches.js';
import { sentencesOf } from '../sentences.js';
import { LEAST_CHOICES, NeuralTranslator, type Sentence } from '../translator.js';
import { FeatureReader, featureCount, type Guide } from './features.js';
import { type Example, trainGate } from './gate.js';
import { CONTEXT_SIZE, consult, GuideMaker, signalsOf } from './guides.js';
import type { SteeringWeights } from './system.js';
import { fitTrust } from './trust.js';

interface DevSentence extends Sentence {
  reference: string;
}

export interface DevSegment extends SourceSegment {
  reference: string;
}

/** The sentences of a segment, if they can be paired with those of its translation. */
function devSentences(translator: NeuralTranslator, segment: DevSegment): DevSentence[] {
  const sources = translator.sentencesOf(segment);
  const targets = sources.length === 1 ? [segment.reference] : sentencesOf(segment.reference, () => true);
  if (targets.length !== sources.length) return [];
  return sources
    .map((sentence, at) => ({ ...sentence, reference: targets[at] }))
    .filter((each) => translator.isReadable(each));
}

async function trustOf(documents: DevSentence[][], drafts: Draft[][]): Promise<number[]> {
  const chrf = chrfMetric(0);
  const counterOf = await chrf.counter({ tokenizer: 'none', letterCase: 'usual', language: 'und' }, [[]]);
  const statistics = new Float64Array(chrf.size);
  const qualities = documents.flatMap((sentences, document) =>
    sentences.map(({ reference }, at) => {
      counterOf([reference])(drafts[document][at].text, statistics.fill(0), 0);
      return chrf.score(statistics);
    }),
  );
  return fitTrust(drafts.flatMap(signalsOf), qualities);
}

/** Leads the model through each human translation, and notes every choice on the way. */
async function examplesOf(
  model: NeuralModel,
  reader: FeatureReader,
  sentences: DevSentence[],
  guides: Guide[],
  options: CommonOptions,
): Promise<Example[]> {
  const { reporter = silentReporter } = options;
  const jobs = sentences.map(({ ids, standIns, reference }, at) => {
    const pieces = [...model.target.idsOf(standIns.hide(reference)), model.end].slice(0, 3 * ids.length + 10);
    return { ids, beam: 1, choices: LEAST_CHOICES, pieces, guide: guides[at] };
  });
  const stage = reporter.stage('Reading the dev translations', jobs.length);
  const examples: Example[] = [];
  await inBatches(model, jobs, async (forward, batch) => {
    let live = batch.map((job, row) => ({ ...job, row }));
    for (let length = 0; live.length > 0; length++) {
      const rows = await forward(
        live.map(({ row }) => row),
        live.map(({ pieces }) => pieces[length - 1] ?? model.start),
      );
      for (const [row, { pieces, guide }] of live.entries()) {
        const step = { written: pieces.slice(0, length), model: rows[row], choices: new Map(rows[row].likeliest) };
        reader.offer(step, guide);
        const chosen = [...step.choices.keys()].indexOf(pieces[length]);
        examples.push({ ...reader.read(step, guide), chosen: chosen < 0 ? step.choices.size : chosen });
      }
      live = live.map((job, row) => ({ ...job, row })).filter(({ pieces }) => pieces.length > length + 1);
    }
    stage.advance(batch.length);
    return [];
  });
  stage.done();
  return examples;
}

/** Learns from dev text how far to trust the phrase system, and what each kind of its evidence is worth. */
export async function tuneSteering(
  { model, phrase, ngrams }: { model: NeuralModel; phrase: Backend; ngrams: NgramData },
  passages: DevSegment[][],
  options: CommonOptions,
): Promise<SteeringWeights> {
  const translator = new NeuralTranslator(model, {});
  const documents = passages.map((segments) => segments.flatMap((segment) => devSentences(translator, segment)));
  if (documents.flat().length === 0)
    throw new InputError('the dev text has no sentence that the model can read', { file: model.name });
  const drafts = await Promise.all(documents.map((document) => consult(phrase, document)));
  const trust = await trustOf(documents, drafts);
  const maker = new GuideMaker(model, trust);
  const guides = documents.flatMap((sentences, at) => maker.forDocument(sentences, drafts[at]));
  const examples = await examplesOf(model, new FeatureReader(model, ngrams), documents.flat(), guides, options);
  const { parameters } = trainGate(examples, featureCount(CONTEXT_SIZE), options.seed ?? DEFAULT_SEED);
  return { trust, gate: Array.from(parameters, (value) => Number(value.toFixed(4))) };
}
