import { trimSpaces } from '../spacing.js';

/** A tag or placeholder: `token` is what the translator sees, and `raw` what the file holds. */
export interface Marker {
  token: string;
  raw: string;
  /** The marker that this one closes. */
  opener?: Marker;
  /** A line break or tab, which brings its own spacing. */
  isSpace?: boolean;
}

export type Piece = string | Marker;

const isMarker = (piece: Piece | undefined): piece is Marker => typeof piece === 'object';
const isGap = (piece: Piece | undefined): boolean => typeof piece === 'string' && trimSpaces(piece) === '';
const isWord = (piece: Piece): boolean => typeof piece === 'string' && !isGap(piece);
/** `%s` and `{}` take their values in order, unlike `%1$s` and `{name}`. */
const isFilledInOrder = ({ token }: Marker): boolean => /^(?:%(?!%|\d+\$|\d+$|[({])|\{(?::[^}]*)?\}$)/.test(token);

/** The translation as words, gaps and markers of the source. Invented and repeated markers are dropped. */
function matchMarkers(markers: Marker[], parts: string[]): Piece[] {
  const unused = new Map<string, Marker[]>();
  for (const marker of markers.toReversed()) {
    if (!unused.get(marker.token)?.push(marker)) unused.set(marker.token, [marker]);
  }
  return parts.flatMap((part, at): Piece[] => {
    if (at % 2 === 0) return part.match(/ +|[^ ]+/g) ?? [];
    const marker = unused.get(part)?.pop();
    return marker ? [marker] : [];
  });
}

/** Puts each missing marker as far through the translation's words as it was through the source's. */
function addMissing(source: Piece[], pieces: Piece[]): Piece[] {
  const present = new Set(pieces);
  const words = [...pieces.keys()].filter((at) => isWord(pieces[at]));
  const sourceWords = source.filter(isWord).length;
  const insertions: Piece[][] = Array.from({ length: pieces.length + 1 }, () => []);
  let wordsBefore = 0;
  for (const [at, piece] of source.entries()) {
    if (isWord(piece)) wordsBefore++;
    if (!isMarker(piece) || present.has(piece)) continue;
    const count = Math.round((wordsBefore / sourceWords) * words.length);
    const [hasGapBefore, hasGapAfter] = [isGap(source[at - 1]), isGap(source[at + 1])];
    const gap = hasGapBefore && hasGapAfter ? ' ' : '';
    if (count === 0) insertions[0].push(piece, hasGapAfter ? ' ' : '');
    else if (count === words.length) insertions[pieces.length].push(hasGapBefore ? ' ' : '', piece);
    else if (hasGapBefore) insertions[words[count]].push(piece, gap);
    else insertions[words[count - 1] + 1].push(piece);
  }
  return insertions.flatMap((inserted, at) => [...inserted, pieces[at] ?? '']).filter((piece) => piece !== '');
}

function isWellNested(markers: Marker[], openers: Set<Marker | undefined>): boolean {
  const open: Marker[] = [];
  return markers.every((marker) =>
    marker.opener ? open.pop() === marker.opener : !openers.has(marker) || open.push(marker),
  );
}

/** Keeps the places of some markers, but fills them in the order of the source. */
function inSourceOrder(pieces: Piece[], ordered: Marker[]): Piece[] {
  const moved = new Set<Piece>(ordered);
  let next = 0;
  return pieces.map((piece) => (moved.has(piece) ? ordered[next++] : piece));
}

/** Removes gaps at the ends, doubled gaps, and gaps beside a line break. */
function withoutStrayGaps(pieces: Piece[]): Piece[] {
  const isEdge = (piece: Piece | undefined): boolean =>
    piece === undefined || (isMarker(piece) && piece.isSpace === true);
  return pieces
    .filter((piece, at) => !(isGap(piece) && isGap(pieces[at - 1])))
    .filter((piece, at, kept) => !(isGap(piece) && (isEdge(kept[at - 1]) || isEdge(kept[at + 1]))));
}

/** `parts` is the translation, with its tags and placeholders at odd indexes. */
export function repairMarkers(source: Piece[], parts: string[]): Piece[] {
  const markers = source.filter(isMarker);
  let pieces = addMissing(source, matchMarkers(markers, parts));
  const openers = new Set(markers.map(({ opener }) => opener));
  if (!isWellNested(pieces.filter(isMarker), openers)) {
    pieces = inSourceOrder(
      pieces,
      markers.filter((marker) => marker.opener || openers.has(marker)),
    );
  }
  return withoutStrayGaps(inSourceOrder(pieces, markers.filter(isFilledInOrder)));
}
