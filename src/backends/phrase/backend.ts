import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import { cutLongLine } from '../../formats/passages.js';
import type { SourceLine } from '../../models/source-line.js';
import { chooseCandidate } from '../../quality/rerank/choose.js';
import { type GlossaryTerm, TermFinder } from '../../quality/terms/finder.js';
import type {
  Backend,
  Candidate,
  Draft,
  DraftRequest,
  PhraseExplanation,
  SourceSegment,
  TranslationDetails,
} from '../backend.js';
import { Explainer } from './explain.js';
import { joinPieces } from './long-lines.js';
import type { Derivation } from './search/decoder.js';
import type { ForcedSpan } from './search/spans.js';
import type { PhraseSystem } from './system.js';
import { gatherTerms } from './terms.js';
import { Translator } from './translator.js';

const RERANKED_CANDIDATES = 50;

/** A line's best wordings, still as tokens. */
interface Decoded {
  source: string;
  wordings: (Omit<Candidate, 'text'> & { tokens: string[] })[];
  chosen: number;
  details?: TranslationDetails;
  phrases?: PhraseExplanation[];
}

/** The phrase-based decoder, adapted to each document. */
export class PhraseBackend implements Backend {
  private readonly translator: Translator;
  private explainer?: Explainer;

  constructor(private readonly system: PhraseSystem) {
    this.translator = new Translator(system);
  }

  async draft(documents: SourceSegment[][], request: DraftRequest): Promise<Draft[][]> {
    return documents.map((segments) => this.draftDocument(segments, request));
  }

  private draftDocument(segments: SourceSegment[], request: DraftRequest): Draft[] {
    const pieces = segments.map(({ text }) => cutLongLine(text));
    const terms = segments.flatMap((segment, at) => pieces[at].map(() => segment.terms));
    const drafts = this.translator
      .beginDocument(pieces.flat(), this.system.parameters)
      .map((line, at) => this.decodeLine(this.withTerms(line, terms[at]), request));
    // Typography is chosen for the document as a whole.
    const texts = this.translator.targetPreparer.finishDocument(
      drafts.flatMap(({ wordings }) => wordings.map(({ tokens }) => tokens)),
      drafts.flatMap(({ source, wordings }) => wordings.map(() => source)),
    );
    let nextText = 0;
    const translations = drafts.map(({ source, wordings, chosen, details, phrases }): Draft => {
      const candidates = wordings.map(({ features, score }) => ({ text: texts[nextText++], features, score }));
      const { text, score } = candidates[chosen];
      const listed = request.nBest === undefined ? undefined : candidates.slice(0, request.nBest);
      return { text, score, candidates: listed, details, explanations: phrases && [{ source, text, phrases }] };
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

  private withTerms(line: SourceLine, terms: GlossaryTerm[]): { line: SourceLine; forced: ForcedSpan[] } {
    if (terms.length === 0) return { line, forced: [] };
    const { reader, targetPreparer } = this.translator;
    const finder = new TermFinder(terms, reader.preparer, this.system.source.preparation.language);
    const gathered = gatherTerms(line, finder);
    const forced = finder
      .find(gathered.tokens)
      .map(({ term, start, end }) => ({ start, end, target: targetPreparer.prepare(term.target).surface }));
    return { line: gathered, forced };
  }

  private decodeLine(
    { line, forced }: { line: SourceLine; forced: ForcedSpan[] },
    { nBest = 1, rerank, details, explain }: DraftRequest,
  ): Decoded {
    const { translator } = this;
    if (explain) this.explainer ??= new Explainer(translator, this.system);
    const explainer = explain ? this.explainer : undefined;
    const count = Math.max(nBest, rerank ? RERANKED_CANDIDATES : 1);
    const derivations = translator.decode(line, count, forced, explainer?.unpruned);
    const wordings = derivations.map(({ options, features, score }) => ({
      tokens: options.flatMap((option) => translator.tokensOf(option)),
      features,
      score,
    }));
    const texts = rerank ? wordings.map(({ tokens }) => tokens.join(' ')) : [];
    const chosen = rerank
      ? chooseCandidate(texts, { scores: wordings.map(({ score }) => score), tokenizer: 'none' })
      : 0;
    return {
      source: line.text,
      wordings,
      chosen,
      details: details ? this.detailsOf(line, derivations[chosen]) : undefined,
      phrases: explainer?.explain(line, derivations[chosen]),
    };
  }

  private detailsOf({ tokens }: SourceLine, { options, starts, ends }: Derivation): TranslationDetails {
    const all = this.translator.decoder.options;
    const details: TranslationDetails = { sourceTokens: tokens, targetTokens: [], links: [], phrases: [], copied: 0 };
    options.forEach((option, at) => {
      const target = this.translator.tokensOf(option);
      const origin = all.origins[option];
      for (const link of all.links(option, ends[at] - starts[at])) {
        details.links.push(packLink(starts[at] + linkSource(link), details.targetTokens.length + linkTarget(link)));
      }
      details.targetTokens.push(...target);
      details.phrases.push({ source: tokens.slice(starts[at], ends[at]).join(' '), target: target.join(' ') });
      if ('given' in origin && origin.isCopy) details.copied++;
    });
    details.links.sort((one, other) => one - other);
    return details;
  }
}
