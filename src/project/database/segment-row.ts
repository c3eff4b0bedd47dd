import type { DeliveredPair } from '../../formats/types.js';
import { scanTokenized, scanTokens } from '../../text/tokenize.js';
import type { Side } from './project.js';

/** Longer pairs are stored but not trained on. */
export const MAX_SEGMENT_TOKENS = 250;
/** Far beyond any sentence, so that a huge line need not be tokenised. */
const MAX_SEGMENT_LENGTH = 100_000;

export interface SegmentRow {
  source: string;
  target: string;
  line: number;
  document?: string;
  genre?: string;
  delivered?: DeliveredPair;
  /** Checked links in Pharaoh format, and the tokens they count if those are not the words of the text. */
  alignment?: { links: string; sourceTokens?: string; targetTokens?: string };
}

export const hasText = (text: string): boolean => /[^\s\p{Cc}\p{Cf}]/u.test(text);

function isLong(text: string, language: string, isTokenized: boolean): boolean {
  if (text.length <= MAX_SEGMENT_TOKENS) return false;
  if (text.length > MAX_SEGMENT_LENGTH) return true;
  let tokens = 0;
  const count = (): void => void tokens++;
  if (isTokenized) scanTokenized(text, count);
  else scanTokens(text, language, count);
  return tokens > MAX_SEGMENT_TOKENS;
}

export function reasonToSkip(
  { source, target }: SegmentRow,
  languages: Record<Side, string>,
  isTokenized: boolean,
): 'empty' | 'long' | null {
  if (!hasText(source) || !hasText(target)) return 'empty';
  return isLong(source, languages.source, isTokenized) || isLong(target, languages.target, isTokenized) ? 'long' : null;
}

/** A row of the table `deliveries` after its id, if the file said more than the two lines do. */
export function deliveryValues({ source, target, delivered }: SegmentRow): unknown[] | undefined {
  if (!delivered) return undefined;
  const isPlain =
    delivered.source.length === 1 &&
    delivered.source[0] === source &&
    delivered.target.length === 1 &&
    delivered.target[0] === target;
  const contents = isPlain ? undefined : JSON.stringify({ source: delivered.source, target: delivered.target });
  const values = [delivered.key, delivered.context, delivered.plural?.count, contents];
  return values.some((value) => value !== undefined) ? values : undefined;
}
