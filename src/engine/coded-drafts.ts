import type { Draft } from '../backends/backend.js';
import { joinPieces, type Piece } from '../text/segments/pieces.js';
import { type Content, type Segment, writeContent } from '../text/segments/segment.js';
import { writeTranslation } from '../text/segments/write.js';

export interface LineTranslation extends Omit<Draft, 'warnings'> {
  /** For a segment of a resource file: the same with the file's tags set apart. */
  content?: Content;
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
    candidates: features && [{ text, features, score }],
    explanations: first.explanations && drafts.flatMap(({ explanations = [] }) => explanations),
    warnings: drafts.flatMap(({ warnings = [] }) => warnings),
  };
}

/** A coded draft with its codes and access key put back. */
export function writeDraft(segment: Segment, draft: Omit<Draft, 'warnings'>, language: string): LineTranslation {
  const content = writeTranslation(segment, draft.text, language);
  const written = (text: string): string => writeContent(writeTranslation(segment, text, language));
  const candidates = draft.candidates?.map((each) => ({ ...each, text: written(each.text) }));
  return { ...draft, text: writeContent(content), candidates, content };
}
