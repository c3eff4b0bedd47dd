import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { bestCounterpart, type Counterpart, confidenceOf, nearestInLine } from './counterpart.js';
import { groupBy } from './measures.js';
import { isSameWord } from './same-word.js';

/** One way in which a document renders a word: its occurrences, and the counterpart of each. */
export interface Choice {
  uses: (Counterpart & { from: number })[];
  /** A target token that stands for the choice. */
  model: number;
  confidence: number;
}

/** Later choices are not compared with each other, which keeps time linear for a very common word. */
const COMPARED_CHOICES = 12;
const LEAST_LINK_CONFIDENCE = 0.15;
const LEAST_MAIN_CONFIDENCE = 0.4;
/** Doubt that a reviewer will put up with is greater for a noun, and for a word that is otherwise steady. */
const LEAST_VARIANT_CONFIDENCE = {
  steadyNoun: 0.15,
  noun: 0.5,
  other: 0.85,
};

/** The chance that at least one use is right, allowing for errors that repeat. */
const jointConfidence = (uses: Counterpart[]): number =>
  Math.max(
    uses.reduce((best, { confidence }) => Math.max(best, confidence), 0),
    1 - uses.reduce((doubt, { confidence }) => doubt * (1 - confidence), 1) ** 0.7,
  );

function addUse(text: AlignedText, choices: Choice[], use: Choice['uses'][number]): void {
  const word = text.target.wordAt(use.token);
  const choice = choices.find(({ model }, index) => {
    const other = text.target.wordAt(model);
    return index < COMPARED_CHOICES ? isSameWord(word, other) : word.lemma === other.lemma;
  });
  if (!choice) choices.push({ uses: [use], model: use.token, confidence: 0 });
  else choice.uses.push(use);
}

const weightOf = ({ uses }: Choice): number => uses.reduce((sum, { confidence }) => sum + confidence, 0);

/** The choice with the most evidence from the aligner's links. */
function mainChoice(text: AlignedText, tokens: number[]): Choice | undefined {
  const uses = tokens.flatMap((from) => {
    const token = text.targetOf[from];
    const confidence =
      token !== NO_TOKEN && text.target.wordAt(token).isLexical && confidenceOf(text, from, token, NO_TOKEN);
    return confidence && confidence >= LEAST_LINK_CONFIDENCE ? [{ from, token, confidence }] : [];
  });
  // Short forms go first, so that a plain word gathers its compounds.
  const lengthOf = ({ token }: Counterpart): number => text.target.wordAt(token).folded.length;
  const choices: Choice[] = [];
  const byLemma = [...groupBy(uses, ({ token }) => text.target.wordAt(token).lemma).values()];
  byLemma.sort((first, second) => second.length - first.length || lengthOf(first[0]) - lengthOf(second[0]));
  for (const use of byLemma.flat()) addUse(text, choices, use);
  return choices.reduce<Choice | undefined>(
    (best, next) => (best && weightOf(best) >= weightOf(next) ? best : next),
    undefined,
  );
}

/** How much a word looks like a noun, by its occurrences and their counterparts. */
export function nounLikeness({ source, target }: AlignedText, { uses }: Choice): number {
  const sum = uses.reduce((total, { from, token }) => {
    const [inSource, inTarget] = [source.nounLikeness(from), target.nounLikeness(token)];
    if (target.list.capitalizesNouns) return total + inTarget;
    return total + (source.list.capitalizesNouns ? inSource : Math.max(inSource, inTarget));
  }, 0);
  return sum / uses.length;
}

/**
 * How the occurrences `tokens` of one word are rendered, the main choice first. An occurrence differs only if the main
 * choice is nowhere near it, whatever the links say. One with no credible counterpart is left out.
 */
export function choicesFor(text: AlignedText, tokens: number[]): Choice[] {
  const main = mainChoice(text, tokens);
  if (!main) return [];
  const taken = new Set(main.uses.map(({ token }) => token));
  const settled = new Set(main.uses.map(({ from }) => from));
  const modelWord = text.target.wordAt(main.model);
  const isFreeMain = (to: number): boolean => !taken.has(to) && isSameWord(text.target.wordAt(to), modelWord);
  const open = tokens.filter((from) => {
    if (settled.has(from)) return false;
    const token = nearestInLine(text, from, isFreeMain);
    if (token === NO_TOKEN) return true;
    taken.add(token);
    main.uses.push({ from, token, confidence: Math.max(0.5, confidenceOf(text, from, token, main.model)) });
    return false;
  });
  main.confidence = jointConfidence(main.uses);
  if (main.confidence < LEAST_MAIN_CONFIDENCE) return [];

  const variants: Choice[] = [];
  for (const from of open) {
    const counterpart = bestCounterpart(text, from, main.model, taken);
    if (counterpart.token === NO_TOKEN) continue;
    taken.add(counterpart.token);
    addUse(text, variants, { from, ...counterpart });
  }
  const isNoun = nounLikeness(text, main) >= 0.5;
  const isSteady = main.uses.length >= 2 && main.uses.length >= 2 * open.length;
  const least = LEAST_VARIANT_CONFIDENCE[isNoun ? (isSteady ? 'steadyNoun' : 'noun') : isSteady ? 'noun' : 'other'];
  for (const variant of variants) variant.confidence = jointConfidence(variant.uses);
  return [main, ...variants.filter(({ confidence }) => confidence >= least)];
}
