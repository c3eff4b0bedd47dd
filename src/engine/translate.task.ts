import type { Derivation } from '../backends/phrase/search/decoder.js';
import type { LoadedSystem } from '../backends/phrase/system.js';
import { type GlossaryTerm, TermFinder } from '../backends/phrase/terms.js';
import { Translator } from '../backends/phrase/translator.js';
import { linkSource, linkTarget, packLink } from '../core/rows.js';
import { defineTask } from '../core/threads/task.js';
import { cutLongLine, type Passage } from '../formats/passages.js';
import type { SourceLine } from '../models/source-line.js';
import { chooseCandidate } from '../quality/rerank/choose.js';

export interface TranslationRequest {
  /** Also lists up to this many translations of each line. */
  nBest?: number;
  /** Picks the translation that agrees most with the other good ones, not the one that scores highest. */
  rerank?: boolean;
  /** Also gives each line's tokens, word links and phrases. */
  details?: boolean;
  terms?: GlossaryTerm[];
}

export interface Candidate {
  text: string;
  /** Unweighted, in the order of the system's weights. */
  features: number[];
  score: number;
}

export interface TranslationDetails {
  /** As the models see them. */
  sourceTokens: string[];
  targetTokens: string[];
  /** Packed links between those tokens. */
  links: number[];
  /** In target order. */
  phrases: { source: string; target: string }[];
  /** How many words had no translation. */
  copied: number;
}

export interface LineTranslation {
  text: string;
  score: number;
  candidates?: Candidate[];
  details?: TranslationDetails;
}

const RERANKED_CANDIDATES = 50;

interface Draft {
  source: string;
  wordings: (Omit<Candidate, 'text'> & { tokens: string[] })[];
  chosen: number;
  details?: TranslationDetails;
}

const ENDS_UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。！？，、]$/u;

/** A space follows a piece, unless the cut fell inside a word or the translation is in a script that has no spaces. */
const spaceAfter = (source: string, text: string, isTokenized: boolean): string =>
  (/\s$/.test(source) || ENDS_UNSPACED.test(source)) && (isTokenized || !ENDS_UNSPACED.test(text)) ? ' ' : '';

/** A line that was cut has one candidate and no details. */
function joinPieces(sources: string[], parts: LineTranslation[], isTokenized: boolean): LineTranslation {
  const text = parts
    .map((part, at) => part.text + spaceAfter(sources[at], part.text, isTokenized))
    .join('')
    .trim();
  const score = parts.reduce((sum, part) => sum + part.score, 0);
  const features = parts[0].candidates?.[0].features.map((_, at) =>
    parts.reduce((sum, part) => sum + (part.candidates?.[0].features[at] ?? 0), 0),
  );
  return { text, score, candidates: features && [{ text, features, score }] };
}

class LineTranslator {
  private readonly translator: Translator;
  private readonly terms?: TermFinder;

  constructor(
    private readonly system: LoadedSystem,
    private readonly request: TranslationRequest,
  ) {
    this.translator = new Translator(system);
    const preparers = { source: this.translator.reader.preparer, target: this.translator.targetPreparer };
    if (request.terms?.length)
      this.terms = new TermFinder(request.terms, preparers, system.source.preparation.language);
  }

  translatePassage({ lines }: Passage): LineTranslation[] {
    const pieces = lines.map(cutLongLine);
    const drafts = this.translator
      .beginDocument(pieces.flat(), this.system.parameters)
      .map((line) => this.draftLine(this.terms?.gather(line) ?? line));
    // Typography is chosen for the document as a whole.
    const texts = this.translator.targetPreparer.finishDocument(
      drafts.flatMap(({ wordings }) => wordings.map(({ tokens }) => tokens)),
      drafts.flatMap(({ source, wordings }) => wordings.map(() => source)),
    );
    let nextText = 0;
    const translations = drafts.map(({ wordings, chosen, details }): LineTranslation => {
      const candidates = wordings.map(({ features, score }) => ({ text: texts[nextText++], features, score }));
      const { text, score } = candidates[chosen];
      const { nBest } = this.request;
      return { text, score, candidates: nBest === undefined ? undefined : candidates.slice(0, nBest), details };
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

  private draftLine(line: SourceLine): Draft {
    const { translator } = this;
    const { nBest = 1, rerank, details } = this.request;
    const derivations = translator.decode(
      line,
      Math.max(nBest, rerank ? RERANKED_CANDIDATES : 1),
      this.terms?.find(line.tokens),
    );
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

function startTranslating({
  system,
  request,
}: {
  system: LoadedSystem;
  request: TranslationRequest;
}): (passages: Passage[]) => LineTranslation[][] {
  const translator = new LineTranslator(system, request);
  return (passages) => passages.map((passage) => translator.translatePassage(passage));
}

const YOUNG_MEGABYTES = 3;

/** Translates passages: a list of translations for each. */
export default defineTask('translate', startTranslating, YOUNG_MEGABYTES);
