import type { GlossaryEntry } from '../formats/glossary.js';
import type { TextRange } from '../text/morphology/words.js';

/** A glossary term where it stands in a segment's text. `source` is as typed there, and `target` is to be used. */
export interface RequiredTerm extends GlossaryEntry, TextRange {
  /** The known forms of `target` that could suit the sentence, of which the backend picks one. */
  forms: string[];
  /** The other half of a separable verb. */
  particle?: TextRange;
}

/** The terms of `text` that lie in each of its pieces, with offsets into that piece. */
export function termsByPiece(text: string, pieces: string[], terms: RequiredTerm[]): RequiredTerm[][] {
  let searched = 0;
  return pieces.map((piece) => {
    const offset = text.indexOf(piece, searched);
    searched = offset + piece.length;
    const moved = ({ start, end }: TextRange): TextRange => ({ start: start - offset, end: end - offset });
    return terms
      .filter(({ start, end }) => start >= offset && end <= searched)
      .map((term) => ({ ...term, ...moved(term), particle: term.particle && moved(term.particle) }));
  });
}

/**
 * The text with each term's target in the place of its source. A neural model copies such words, and fits the sentence
 * to them. If they were only demanded, it would often write its own word as well.
 */
export function withTargets(text: string, terms: RequiredTerm[]): string {
  const changes = terms.flatMap(({ start, end, forms: [form], particle }) => [
    { start, end, form },
    ...(particle ? [{ ...particle, form: '' }] : []),
  ]);
  return changes
    .sort((one, other) => other.start - one.start)
    .reduce((changed, { start, end, form }) => changed.slice(0, start) + form + changed.slice(end), text);
}
