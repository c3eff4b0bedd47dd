import type { Draft } from '../backends/backend.js';
import { applyRules, GATE, type RuleBreach } from '../quality/rules/list.js';
import type { Rule, RuleContext } from '../quality/rules/rule.js';
import type { TermMatcher } from '../quality/terms/matcher.js';
import { parseSegment } from '../text/segments/parse.js';
import { joinPieces, type Piece } from '../text/segments/pieces.js';
import { type Content, MARKER, type Segment } from '../text/segments/segment.js';
import { swapsValues, writeTranslation } from '../text/segments/write.js';
import { headedBy } from './coded-drafts.js';
import type { DraftPool } from './drafters.js';
import type { Recalled } from './recall/recall.js';
import type { System } from './system.js';

/** A coded draft that has been through the rules. */
export interface VerifiedDraft extends Draft {
  /** No candidate would do, and `text` is the segment's own. */
  isRefused?: boolean;
  /** The errors that remain, or that the draft was refused for. */
  problems?: string[];
}

const CANDIDATES = 16;
const BUILD_RULES = GATE.filter(({ guardsBuild }) => guardsBuild);

const languagesOf = ({ source, target }: System['sides']): RuleContext => ({
  from: source.language,
  to: target.language,
});

const errorsOf = (
  source: Segment,
  target: Segment,
  context: RuleContext,
  rules: readonly Rule[] = GATE,
): RuleBreach[] => applyRules(rules, source, target, context).filter(({ severity }) => severity === 'error');

/** A coded draft as `check` will read it in the finished file. */
const asDelivered = (source: Segment, draft: string, { to }: RuleContext): Segment =>
  parseSegment(writeTranslation(source, draft, to), source.syntax, { source });

/** The finished file cannot show this fault, as its arguments are back in their order. */
const SWAPPED_VALUES: RuleBreach = {
  kind: 'placeholder',
  severity: 'error',
  message: 'the translation reorders placeholders that cannot be numbered',
};

const errorsOfDraft = (source: Segment, draft: string, context: RuleContext): RuleBreach[] =>
  swapsValues(source, draft) ? [SWAPPED_VALUES] : errorsOf(source, asDelivered(source, draft, context), context);

/** Whether a stored translation of one of a passage's segments would break the program. Nothing less overrules a person. */
export function breaksBuild(translation: Content, segments: Segment[], at: number, sides: System['sides']): boolean {
  const [source, next] = [segments[at], segments.at(at + 1)];
  // A singular may show the number that only its plural has.
  const pluralSource = source.plural?.count === 1 && next?.plural && next.plural.count !== 1 ? next : undefined;
  const target = parseSegment(translation, source.syntax, { source });
  return errorsOf(source, target, { ...languagesOf(sides), pluralSource }, BUILD_RULES).some(
    ({ isCosmetic }) => !isCosmetic,
  );
}

/** The wordings worth trying. Where a segment has several pieces, each takes its first that is sound by itself. */
function wordingsOf(pieces: Piece[], drafts: Draft[], context: RuleContext): string[] {
  const lists = drafts.map(({ text, candidates }) => candidates?.map((each) => each.text) ?? [text]);
  if (pieces.length === 1) return lists[0].map((text) => joinPieces(pieces, [text]));
  const isSound = (...sides: [string, string]): boolean => {
    const [source, target] = sides.map((text) => parseSegment([text], []));
    return errorsOf(source, target, context).length === 0;
  };
  const chosen = lists.map((texts, at) => texts.find((text) => isSound(pieces[at].text, text)) ?? texts[0]);
  return [joinPieces(pieces, chosen)];
}

function repairsOf(source: Segment, draft: string, context: RuleContext): string[] {
  const target = { ...asDelivered(source, draft, context), text: draft };
  const keepsMarkers = (repaired: string): boolean => `${repaired.match(MARKER)}` === `${draft.match(MARKER)}`;
  return GATE.flatMap(({ repair }) => repair?.(source, target, context) ?? []).filter(keepsMarkers);
}

/** The first sound one of the other wordings and then of the repairs, or else the source. */
function settle(segment: Segment, draft: VerifiedDraft, others: string[], context: RuleContext): VerifiedDraft {
  const judged = [draft.text, ...others, ...repairsOf(segment, draft.text, context)].map((text) => ({
    text,
    errors: errorsOfDraft(segment, text, context),
  }));
  // A draft that misses a term is still of more use than none.
  const chosen =
    judged.find(({ errors }) => errors.length === 0) ??
    judged.find(({ errors }) => errors.every(({ kind }) => kind === 'glossary'));
  if (chosen?.text === draft.text) return draft;
  // Details and repairs from the memory belong to the first wording.
  const { details, isRepaired, candidates, ...rest } = draft;
  const text = chosen?.text ?? segment.text;
  const replaced = { ...rest, text, candidates: candidates && headedBy(text, candidates) };
  if (!chosen) return { ...replaced, isRefused: true, confidence: 0 };
  return { ...replaced, problems: chosen.errors.map(({ message }) => message) };
}

/**
 * Applies the rules' errors to the coded drafts of one passage. Only those that fail are drafted again, with more
 * candidates, so a sound draft costs one check.
 */
export async function verify(
  recalled: Recalled[],
  drafts: Draft[],
  pool: Pick<DraftPool, 'run'>,
  sides: System['sides'],
  terms?: TermMatcher,
): Promise<VerifiedDraft[]> {
  // Tokens are no text that the rules could read.
  if (sides.source.tokenized || sides.target.tokenized) return drafts;
  const { from, to } = languagesOf(sides);
  const context = { from, to, terms };
  const verified = recalled.map(({ segment, sources }, at): VerifiedDraft => {
    if (sources[0].isSettled) return drafts[at];
    const errors = errorsOfDraft(segment, drafts[at].text, context);
    return { ...drafts[at], problems: errors.map(({ message }) => message) };
  });
  const failed = [...verified.keys()].filter((at) => verified[at].problems?.length);
  if (failed.length === 0) return verified;
  const documents = [failed.flatMap((at) => recalled[at].sources)];
  const [redrafted] = await pool.run({ documents, request: { nBest: CANDIDATES } });
  for (const at of failed) {
    const { segment, pieces } = recalled[at];
    const others = wordingsOf(pieces, redrafted.splice(0, pieces.length), context);
    verified[at] = settle(segment, verified[at], others, context);
  }
  return verified;
}
