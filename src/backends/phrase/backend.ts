import { dot } from '../../core/numbers.js';
import { cutLongLine } from '../../formats/passages.js';
import type { Example } from '../../models/memory/example.js';
import { GOOD_MATCH } from '../../models/memory/similarity.js';
import type { SourceLine } from '../../models/source-line.js';
import type {
  Backend,
  Candidate,
  Draft,
  DraftEvidence,
  DraftRequest,
  PhraseExplanation,
  SourceSegment,
  TranslationDetails,
} from '../backend.js';
import { termsByPiece } from '../required-terms.js';
import { choiceFor } from './choice.js';
import { confidenceOf } from './confidence.js';
import { EvidenceFinder } from './evidence.js';
import { Explainer } from './explain.js';
import { COPY_PENALTY } from './features/layout.js';
import { joinPieces } from './long-lines.js';
import type { Derivation } from './search/decoder.js';
import type { PhraseSystem } from './system.js';
import { forceTerms, type LineWithTerms, withTermsApart } from './terms.js';
import { Translator } from './translator.js';

/** A line's best wordings, still as tokens. */
interface Decoded {
  source: string;
  wordings: (Omit<Candidate, 'text'> & { tokens: string[] })[];
  chosen: number;
  trust: Pick<Draft, 'confidence' | 'isRepaired'>;
  details?: TranslationDetails;
  phrases?: PhraseExplanation[];
  evidence?: DraftEvidence;
}

/** The phrase-based decoder, adapted to each document. */
export class PhraseBackend implements Backend {
  private readonly translator: Translator;
  private explainer?: Explainer;
  private evidenceFinder?: EvidenceFinder;

  constructor(private readonly system: PhraseSystem) {
    this.translator = new Translator(system);
  }

  async draft(documents: SourceSegment[][], request: DraftRequest): Promise<Draft[][]> {
    return documents.map((segments) => this.draftDocument(segments, request));
  }

  private draftDocument(segments: SourceSegment[], request: DraftRequest): Draft[] {
    const pieces = segments.map(({ text }) => cutLongLine(text));
    const examples = segments.flatMap((segment, at) =>
      pieces[at].map(() => segment.examples?.filter(({ mayBeChance }) => !mayBeChance)),
    );
    const terms = segments.flatMap((segment, at) => termsByPiece(segment.text, pieces[at], segment.terms));
    const lines = pieces.flat().map((piece, at) => withTermsApart(piece, terms[at]));
    const { language } = this.system.target.preparation;
    const drafts = this.translator
      .beginDocument(lines, this.system.parameters)
      .map((line, at) =>
        this.decodeLine(forceTerms(line, terms[at], this.translator, language), examples[at], request),
      );
    // Typography is chosen for the document as a whole.
    const texts = this.translator.targetPreparer.finishDocument(
      drafts.flatMap(({ wordings }) => wordings.map(({ tokens }) => tokens)),
      drafts.flatMap(({ source, wordings }) => wordings.map(() => source)),
    );
    let nextText = 0;
    const translations = drafts.map(({ source, wordings, chosen, trust, details, phrases, evidence }): Draft => {
      const candidates = wordings.map(({ features, score }) => ({ text: texts[nextText++], features, score }));
      const { text, score } = candidates[chosen];
      const listed = request.nBest === undefined ? undefined : candidates.slice(0, request.nBest);
      return {
        text,
        score,
        ...trust,
        candidates: listed,
        details,
        evidence,
        explanations: phrases && [{ source, text, phrases }],
      };
    });
    let next = 0;
    return pieces.map((sources) =>
      sources.length === 1
        ? translations[next++]
        : joinPieces(
            sources,
            sources.map(() => translations[next++]),
            this.system.target.preparation.tokenized,
          ),
    );
  }

  private decodeLine({ line, forced }: LineWithTerms, examples: Example[] | undefined, request: DraftRequest): Decoded {
    const { nBest = 1, details, explain, evidence } = request;
    const { translator } = this;
    if (explain) this.explainer ??= new Explainer(translator, this.system);
    if (evidence) this.evidenceFinder ??= new EvidenceFinder(translator, this.system);
    const explainer = explain ? this.explainer : undefined;
    const choice = choiceFor(request, line.tokens.length);
    const count = Math.max(nBest, choice.candidates);
    const derivations = translator.decode(line, count, { forced, examples, isExplained: explain });
    const wordings = derivations.map(({ options, features, score }) => ({
      tokens: options.flatMap((option) => translator.tokensOf(option)),
      features: this.listedFeatures(features),
      score,
    }));
    const texts = wordings.map(({ tokens }) => tokens.join(' '));
    const isRepair = (at: number): boolean => translator.repairs.some(({ target }) => target.join(' ') === texts[at]);
    // A good repair stands alone, and the others would outvote it.
    const isRepairKept = !request.rerank && isRepair(0) && translator.repairs[0].example.match >= GOOD_MATCH;
    const chosen = isRepairKept
      ? 0
      : choice.choose(
          texts,
          wordings.map(({ score }) => score),
        );
    return {
      source: line.text,
      // Only the chosen one needs finishing, unless they are to be listed.
      wordings: request.nBest === undefined ? [wordings[chosen]] : wordings,
      chosen: request.nBest === undefined ? 0 : chosen,
      trust: {
        confidence: confidenceOf(line, derivations[chosen], wordings[chosen].tokens, translator.decoder),
        isRepaired: isRepair(chosen),
      },
      details: details ? this.detailsOf(line, derivations[chosen]) : undefined,
      evidence: evidence && this.evidenceFinder?.find(line, derivations[0], evidence === 'cited'),
      phrases: explainer?.explain(line, derivations[chosen]),
    };
  }

  /** The scores of the examples, if there were any, become one weighted sum. */
  private listedFeatures(features: number[]): number[] {
    const { layout, weights } = this.translator;
    if (features.length === layout.size) return features;
    return [...features.slice(0, layout.size), dot(features.slice(layout.size), weights.subarray(layout.size))];
  }

  private detailsOf({ tokens }: SourceLine, derivation: Derivation): TranslationDetails {
    const { translator } = this;
    const { options, starts, ends, features } = derivation;
    const { target, links } = translator.wordingOf(derivation);
    const phrases = options.map((option, at) => ({
      source: tokens.slice(starts[at], ends[at]).join(' '),
      target: translator.tokensOf(option).join(' '),
    }));
    const copied = Math.abs(features[COPY_PENALTY] / translator.layout.copyValue);
    return { sourceTokens: tokens, targetTokens: target, links, phrases, copied };
  }
}
