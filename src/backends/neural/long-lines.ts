export interface LinePart {
  text: string;
  /** It is too long and has nowhere to cut, so it goes to the output as it is. */
  isCopied: boolean;
}

const CUTS = [/[.!?؟]["'”’»)]*\s+|[。！？]/g, /[,;:،]\s+|[，、；]/g, /\s+/g];
/** Longer text is cut before any tokeniser sees it. */
const MOST_CHARACTERS = 4000;

/** The cut of the best kind that lies nearest the middle. */
function cutOf(text: string): number | undefined {
  const offCentre = (cut: number): number => Math.abs(cut - text.length / 2);
  for (const pattern of CUTS) {
    const cuts = Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
    const inner = cuts.filter((cut) => cut < text.length);
    if (inner.length > 0) return inner.reduce((best, cut) => (offCentre(cut) < offCentre(best) ? cut : best));
  }
  return undefined;
}

/** Halves a line until each part fits: at sentence ends, else at commas, else at spaces. A blank line has no parts. */
export function partsOfLine(line: string, fits: (text: string) => boolean): LinePart[] {
  const text = line.trim();
  if (text === '') return [];
  if (text.length <= MOST_CHARACTERS && fits(text)) return [{ text, isCopied: false }];
  const cut = cutOf(text);
  if (cut === undefined) return [{ text, isCopied: true }];
  return partsOfLine(text.slice(0, cut), fits).concat(partsOfLine(text.slice(cut), fits));
}
