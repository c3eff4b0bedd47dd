import { maxBy } from '../core/collections.js';
import { sumBy } from '../core/numbers.js';
import type { Example } from '../models/memory/example.js';
import { GOOD_MATCH, LEAST_MATCH } from '../models/memory/similarity.js';
import { type Content, type Segment, writeContent } from '../text/segments/segment.js';
import { headedBy, type WrittenDraft, writeDraft } from './coded-drafts.js';
import type { ExactMatch } from './recall/exact.js';
import type { Recalled } from './recall/recall.js';
import type { VerifiedDraft } from './verify.js';

/** A stored translation, one mended to fit, the backend's own, or the source left as it is. */
export type Origin = 'memory' | 'repaired' | 'machine' | 'source';

export interface LineTranslation extends Omit<WrittenDraft, 'isRepaired' | 'content'> {
  /** For a segment of a resource file: the text with the file's tags set apart. Absent if it is left untranslated. */
  content?: Content;
  origin: Origin;
  /** How alike the closest stored source is: 1 for the same text, and 0 below 0.6. */
  match: number;
  /** The closest stored pair, if the match is from 0.75 to 0.99. */
  nearMatch?: Example['stored'];
  /** How good the translation is likely to be, from 0 to 1. */
  confidence: number;
  problems: string[];
}

/** The same words, but not the same text. */
const NEAREST_MATCH = 0.99;

/** The match of each piece counts by its length. */
function nearMatchOf({ sources }: Recalled): Pick<LineTranslation, 'match' | 'nearMatch'> {
  const total = sumBy(
    sources,
    ({ text, examples = [] }) => text.length * Math.max(0, ...examples.map(({ match }) => match)),
  );
  const match = Math.floor((100 * total) / sumBy(sources, ({ text }) => text.length) + 1e-6) / 100;
  if (!(match >= LEAST_MATCH)) return { match: 0 };
  const isShown = match >= GOOD_MATCH && sources.length === 1;
  const nearMatch = isShown ? maxBy(sources[0].examples ?? [], (example) => example.match).stored : undefined;
  return { match: Math.min(match, NEAREST_MATCH), nearMatch };
}

/** A confirmed match is taken. Among those of a bulk corpus, the backend knows best which suits the document. */
function chosenMatch({ exact, mayBeChance }: Recalled, draft: string): ExactMatch | undefined {
  const best = exact.at(0);
  if (best?.isConfirmed) return best;
  const drafted = exact.find(({ content }) => writeContent(content) === draft);
  return drafted ?? (mayBeChance ? undefined : best);
}

const untranslated = (translation: Omit<LineTranslation, 'origin'>, source: Segment): LineTranslation => ({
  ...translation,
  text: writeContent(source.content),
  content: undefined,
  origin: 'source',
});

/** Decides between the memory and the draft of a segment, and says how far to trust the result. */
export function chooseTranslation(recalled: Recalled, verified: VerifiedDraft, language: string): LineTranslation {
  const { segment, exact } = recalled;
  const { isRefused, problems = [], ...coded } = verified;
  const { isRepaired, confidence = 0.5, ...draft } = writeDraft(segment, coded, language);
  const stored = isRefused ? exact.at(0) : chosenMatch(recalled, draft.text);
  const isSameText = exact.some(({ isRefitted }) => !isRefitted);
  if (!stored) {
    const match = isSameText ? { match: 1 } : nearMatchOf(recalled);
    const drafted = { ...draft, ...match, confidence, problems };
    return isRefused ? untranslated(drafted, segment) : { ...drafted, origin: isRepaired ? 'repaired' : 'machine' };
  }
  const { content, isRefitted, isConfirmed, isDisputed } = stored;
  const text = writeContent(content);
  return {
    ...draft,
    text,
    content,
    candidates: draft.candidates && headedBy(text, draft.candidates),
    origin: isRefitted ? 'repaired' : 'memory',
    match: isRefitted ? NEAREST_MATCH : 1,
    confidence: isRefitted || isDisputed || !isConfirmed ? (1 + confidence) / 2 : 1,
    problems: [],
  };
}

/** The source in the place of a translation that is not trusted enough. */
export function withheld(translation: LineTranslation, source: Segment): LineTranslation {
  const problems = [
    ...translation.problems,
    `left untranslated at a confidence of ${translation.confidence.toFixed(2)}`,
  ];
  return untranslated({ ...translation, problems }, source);
}
