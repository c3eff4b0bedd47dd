import type { CommonOptions } from '../../../core/options.js';
import type { Backend, Draft, DraftRequest } from '../../backend.js';
import { NeuralBackend } from '../backend.js';
import { loadNeuralModel } from '../model.js';
import type { LogitsProcessor } from '../search/beam-search.js';
import { NeuralTranslator, type Sentence, type SentenceTranslation } from '../translator.js';
import { changesOf } from './changes.js';
import { FeatureReader } from './features.js';
import { Gate } from './gate.js';
import { consult, GuideMaker } from './guides.js';
import { piecesSeen } from './piece-model.js';
import { steering } from './processor.js';
import type { SteeredSystem } from './system.js';

/** Steering makes the search surer, so a wider beam gains little. */
const DEFAULT_BEAM = 2;

/** A neural model whose search is biased towards what a project knows. */
class SteeredBackend extends NeuralBackend {
  private readonly maker: GuideMaker;
  private readonly reader: FeatureReader;
  private readonly gate: Gate;

  constructor(
    translator: NeuralTranslator,
    private readonly phrase: Backend,
    { ngrams, weights }: SteeredSystem,
  ) {
    super(translator);
    this.maker = new GuideMaker(translator.model, weights.trust);
    this.reader = new FeatureReader(translator.model, ngrams);
    this.gate = new Gate(Float32Array.from(weights.gate));
  }

  protected override async translate(
    documents: Sentence[][],
    wanted: number,
    { explain }: DraftRequest,
  ): Promise<SentenceTranslation[]> {
    const { translator } = this;
    const processors = new Map<Sentence, LogitsProcessor>();
    const cited = new Map<Sentence, Draft>();
    for (const document of documents) {
      const readable = document.filter((sentence) => translator.isReadable(sentence));
      const drafts = await consult(this.phrase, readable, explain);
      for (const [at, guide] of this.maker.forDocument(readable, drafts).entries()) {
        processors.set(readable[at], steering(guide, this.reader, this.gate, translator.model.end));
        if (explain) cited.set(readable[at], drafts[at]);
      }
    }
    const sentences = documents.flat();
    const steered = await translator.translate(sentences, wanted, processors);
    if (!explain) return steered;
    const plain = await translator.translate(sentences, 1);
    return steered.map((translation, at) => {
      const [[{ text }], draft] = [translation.candidates, cited.get(sentences[at])];
      const changes = draft ? changesOf(plain[at].candidates[0].text, text, draft) : [];
      return { ...translation, explanation: { source: sentences[at].text, text, phrases: [], changes } };
    });
  }
}

export async function startSteeredBackend(
  system: SteeredSystem,
  phrase: Backend,
  { threads, reporter }: CommonOptions,
): Promise<Backend> {
  const { ngrams, isShortlisted, beam = DEFAULT_BEAM } = system;
  const model = await loadNeuralModel({
    ...system,
    pieces: isShortlisted ? piecesSeen(ngrams) : undefined,
    threads,
    reporter,
  });
  return new SteeredBackend(new NeuralTranslator(model, { ...system, beam }), phrase, system);
}
