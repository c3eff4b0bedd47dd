/** After a question, an exclamation, or a full stop that cannot be the usual abbreviation's, and before a capital. */
const SENTENCE_END =
  /(?<=(?:[!?؟]|(?:\p{Ll}{4}|["”»)}])\.)["'”“’»)]?)\s+(?=["'„“‘«(¿¡]?\p{Lu})|(?<=[。！？])(?![」』）”])/u;
const CUTS = [/[.!?؟]["'”’»)]?\s+/g, /[,;:،]\s+|[，、；]/g, /\s+/g];
/** Longer text is cut before any tokeniser sees it. */
export const MOST_CHARACTERS = 4000;

/** Cuts at the best kind of place that a text has, nearest the middle: a full stop, else a comma, else a space. */
export function halvesOf(text: string): string[] | undefined {
  const offCentre = (cut: number): number => Math.abs(cut - text.length / 2);
  for (const pattern of CUTS) {
    const cuts = Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
    const inner = cuts.filter((cut) => cut < text.length);
    if (inner.length === 0) continue;
    const cut = inner.reduce((best, each) => (offCentre(each) < offCentre(best) ? each : best));
    return [text.slice(0, cut).trimEnd(), text.slice(cut)];
  }
  return undefined;
}

/**
 * Models learn from single sentences, and drop text when they are given more. One that does not fit is halved until it
 * does, or has nowhere left to cut. A blank line has none.
 */
export function sentencesOf(line: string, fits: (text: string) => boolean): string[] {
  const fitted = (text: string): string[] =>
    text.length <= MOST_CHARACTERS && fits(text) ? [text] : (halvesOf(text)?.flatMap(fitted) ?? [text]);
  return line
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '')
    .flatMap(fitted);
}
