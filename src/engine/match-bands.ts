import { type Segment, withoutMarkers } from '../text/segments/segment.js';

/** The bands that translation is priced by, each with its least match. */
const BANDS = { '100%': 1, '95-99%': 0.95, '85-94%': 0.85, '75-84%': 0.75, '60-74%': 0.6, new: 0 };
/** As in CAT tools, each Chinese or Japanese character is a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;

export const countWords = (text: string): number => withoutMarkers(text, ' ').match(WORD)?.length ?? 0;

/** The source words in each band. A segment that repeats an earlier one, and has no exact match, is a repetition. */
export function describeMatchBands(segments: Pick<Segment, 'text'>[], translations: { match: number }[]): string {
  const words = new Map(['repetitions', ...Object.keys(BANDS)].map((band) => [band, 0]));
  const seen = new Set<string>();
  segments.forEach(({ text }, at) => {
    const { match } = translations[at];
    const isRepeated = seen.size === seen.add(text).size && match < 1;
    const [band] = isRepeated ? ['repetitions'] : (Object.entries(BANDS).find(([, least]) => match >= least) ?? []);
    words.set(band as string, (words.get(band as string) ?? 0) + countWords(text));
  });
  return `words by match: ${[...words].map(([band, count]) => `${band} ${count}`).join(', ')}`;
}
