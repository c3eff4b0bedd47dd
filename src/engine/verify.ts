import type { Draft } from '../backends/backend.js';
import { applyRules, GATE, type RuleBreach } from '../quality/rules/list.js';
import type { Rule, RuleContext } from '../quality/rules/rule.js';
import { parseSegment } from '../text/segments/parse.js';
import { joinPieces, type Piece, piecesOf } from '../text/segments/pieces.js';
import type { Content, Segment } from '../text/segments/segment.js';
import { writeTranslation } from '../text/segments/write.js';

/** A coded draft that has been through the rules. */
export interface VerifiedDraft extends Draft {
  /** `source` means that no candidate would do, and that `text` is the segment's own. */
  origin?: 'source';
  /** The errors that remain, or that kept the segment from being translated. */
  problems: string[];
}

export interface Verifier extends RuleContext {
  /** Drafts the pieces of the segments at these indexes as one document, with up to `nBest` candidates each. */
  redraft(indexes: number[], nBest: number): Promise<Draft[]>;
}

const CANDIDATES = 16;
const BUILD_RULES = GATE.filter(({ guardsBuild }) => guardsBuild);

const errorsOf = (
  source: Segment,
  target: Segment,
  context: RuleContext,
  rules: readonly Rule[] = GATE,
): RuleBreach[] => applyRules(rules, source, target, context).filter(({ severity }) => severity === 'error');

/** A draft as `check` will read it in the finished file. */
function asDelivered(source: Segment, draft: string, { to }: RuleContext): Segment {
  return parseSegment(writeTranslation(source, draft, to), source.syntax, { source });
}

/** Why a person's translation cannot be used as it is. Nothing but a broken build overrules one. */
export function buildErrors(source: Segment, translation: Content, context: RuleContext): string[] {
  const target = parseSegment(translation, source.syntax, { source });
  return errorsOf(source, target, context, BUILD_RULES).map(({ message }) => message);
}

/** The wordings worth trying. Where a segment has several pieces, each takes its first that is sound by itself. */
function wordingsOf(pieces: Piece[], drafts: Draft[], context: RuleContext): string[] {
  const lists = drafts.map(({ text, candidates }) => candidates?.map((each) => each.text) ?? [text]);
  if (pieces.length === 1) return lists[0].map((text) => joinPieces(pieces, [text]));
  const alone = (text: string): Segment => parseSegment([text], []);
  const chosen = lists.map(
    (texts, at) =>
      texts.find((text) => errorsOf(alone(pieces[at].text), alone(text), context).length === 0) ?? texts[0],
  );
  return [joinPieces(pieces, chosen)];
}

function repairsOf(source: Segment, draft: string, context: RuleContext): string[] {
  const target = { ...asDelivered(source, draft, context), text: draft };
  const markersIn = (text: string): string => `${parseSegment([text], []).codes.map(({ raw }) => raw)}`;
  return GATE.flatMap(({ repair }) => repair?.(source, target, context) ?? []).filter(
    (repaired) => markersIn(repaired) === markersIn(draft),
  );
}

/** The first sound one of the other wordings and then of the repairs, or else the source. */
function settle(segment: Segment, draft: VerifiedDraft, others: string[], context: RuleContext): VerifiedDraft {
  const judged = [draft.text, ...others, ...repairsOf(segment, draft.text, context)].map((text) => ({
    text,
    errors: errorsOf(segment, asDelivered(segment, text, context), context),
  }));
  // A draft that misses a term is still of more use than none.
  const chosen =
    judged.find(({ errors }) => errors.length === 0) ??
    judged.find(({ errors }) => errors.every(({ kind }) => kind === 'glossary'));
  // The details are those of the first wording.
  const { details, ...rest } = draft;
  if (!chosen) return { ...rest, text: segment.text, origin: 'source' };
  const problems = chosen.errors.map(({ message }) => message);
  return chosen.text === draft.text ? draft : { ...rest, text: chosen.text, problems };
}

/**
 * Applies the rules' errors to the coded drafts of one document. Only for those that fail is the backend asked again, so
 * a sound draft costs one check.
 */
export async function verify(segments: Segment[], drafts: Draft[], verifier: Verifier): Promise<VerifiedDraft[]> {
  const verified = drafts.map((draft, at): VerifiedDraft => {
    const errors = errorsOf(segments[at], asDelivered(segments[at], draft.text, verifier), verifier);
    return { ...draft, problems: errors.map(({ message }) => message) };
  });
  const failed = [...verified.keys()].filter((at) => verified[at].problems.length > 0);
  if (failed.length === 0) return verified;
  const redrafted = await verifier.redraft(failed, CANDIDATES);
  for (const at of failed) {
    const pieces = piecesOf(segments[at]);
    const others = wordingsOf(pieces, redrafted.splice(0, pieces.length), verifier);
    verified[at] = settle(segments[at], verified[at], others, verifier);
  }
  return verified;
}
