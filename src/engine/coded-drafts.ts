import type { Candidate, Draft } from '../backends/backend.js';
import { sumBy } from '../core/numbers.js';
import { joinPieces, type Piece } from '../text/segments/pieces.js';
import { type Content, type Segment, writeContent } from '../text/segments/segment.js';
import { writeTranslation } from '../text/segments/write.js';

export interface WrittenDraft extends Draft {
  /** The text with its file's tags set apart. */
  content: Content;
}

function meanByLength(pieces: Piece[], drafts: Draft[]): number {
  const total = sumBy(pieces, ({ text }, at) => text.length * (drafts[at].confidence ?? 0));
  return (
    total /
    Math.max(
      1,
      sumBy(pieces, ({ text }) => text.length),
    )
  );
}

/** One draft from those of a segment's pieces, with each marker in place. Several pieces give one candidate and no details. */
export function joinDrafts(pieces: Piece[], drafts: Draft[]): Draft {
  const [first] = drafts;
  if (drafts.length === 1) {
    const candidates = first.candidates?.map((each) => ({ ...each, text: joinPieces(pieces, [each.text]) }));
    return { ...first, text: joinPieces(pieces, [first.text]), candidates };
  }
  const text = joinPieces(
    pieces,
    drafts.map((draft) => draft.text),
  );
  const score = drafts.reduce((sum, draft) => sum + draft.score, 0);
  const features = first.candidates?.[0].features.map((_, at) =>
    drafts.reduce((sum, { candidates }) => sum + (candidates?.[0].features[at] ?? 0), 0),
  );
  return {
    text,
    score,
    confidence: meanByLength(pieces, drafts),
    candidates: features && [{ text, features, score }],
    explanations: first.explanations && drafts.flatMap(({ explanations = [] }) => explanations),
    warnings: drafts.flatMap(({ warnings = [] }) => warnings),
  };
}

/** The list with `text` at its head, under the scores of the backend's best. */
export const headedBy = (text: string, candidates: Candidate[]): Candidate[] =>
  [{ ...candidates[0], text }, ...candidates.filter((each) => each.text !== text)].slice(0, candidates.length);

/** A coded draft with its codes and access key put back. */
export function writeDraft(segment: Segment, draft: Draft, language: string): WrittenDraft {
  const content = writeTranslation(segment, draft.text, language);
  const written = (text: string): string => writeContent(writeTranslation(segment, text, language));
  const candidates = draft.candidates?.map((each) => ({ ...each, text: written(each.text) }));
  return { ...draft, text: writeContent(content), candidates, content };
}
