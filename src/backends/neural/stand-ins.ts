import { MARKER, withoutMarkers } from '../../text/segments/segment.js';

const SPACED_LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}]`;
/** An inline code, a word of a script that has spaces, or any other character with those that modify it. */
const UNIT = new RegExp(
  String.raw`${MARKER.source}|(?:${SPACED_LETTER})+|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d)*`,
  'gu',
);
const CODE = /^[{<]./;
/** Tokenisers would write these as plain digits, letters and full stops. */
const FLATTENED = /[\p{No}™…]/u;
const ARGUMENT = /\{\d/;

interface Hidden {
  text: string;
  standIn: string;
  /** Whether a space went before it and after it. */
  spaces: boolean[];
}

/** The stretches of a text that are codes or cannot be spelt. Neighbours make one, unless either is an argument. */
function unspeltStretches(text: string, canSpell: (text: string) => boolean): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  for (const { 0: unit, index } of text.matchAll(UNIT)) {
    if (!CODE.test(unit) && !FLATTENED.test(unit) && canSpell(unit)) continue;
    const last = stretches.at(-1);
    const gap = text.slice(last?.[1], index);
    const isJoined = last && (gap === '' || (gap.trim() === '' && !ARGUMENT.test(text.slice(last[0], index) + unit)));
    if (isJoined) last[1] = index + unit.length;
    else stretches.push([index, index + unit.length]);
  }
  return stretches;
}

/**
 * A sentence as a model may see it. Inline codes, and characters that the model lacks, are hidden behind stand-ins
 * that it copies as it would a name. Those at the edges that stand for no word are simply held back.
 */
export class StandIns {
  /** What the model reads. */
  readonly text: string;
  private readonly hidden: Hidden[] = [];
  private readonly edges: string[] = ['', ''];

  constructor(
    private readonly source: string,
    canSpell: (text: string) => boolean,
  ) {
    let [text, done] = ['', 0];
    for (const [start, end] of unspeltStretches(source, canSpell)) {
      const stretch = source.slice(start, end);
      const isWordless = !ARGUMENT.test(stretch) && !/\p{L}/u.test(withoutMarkers(stretch));
      text += source.slice(done, start);
      done = end;
      const spaces = [/\s/.test(source[start - 1] ?? ' '), /\s/.test(source[end] ?? ' ')];
      if (isWordless && start === 0) this.edges[0] = stretch + (spaces[1] ? ' ' : '');
      else if (isWordless && end === source.length) this.edges[1] = (spaces[0] ? ' ' : '') + stretch;
      else text += apart(text, this.add(stretch, spaces), source.slice(end));
    }
    this.text = (text + source.slice(done)).trim();
  }

  get standIns(): string[] {
    return this.hidden.map(({ standIn }) => standIn);
  }

  /** Hides some text that the translation must hold, and returns its stand-in. */
  add(text: string, spaces: boolean[] = [true, true]): string {
    let number = this.hidden.length + 1;
    const nameOf = (): string => `X${number}`;
    while (this.source.includes(nameOf()) || this.standIns.includes(nameOf())) number++;
    this.hidden.push({ text, standIn: nameOf(), spaces });
    return nameOf();
  }

  /** Another translation of the sentence, as the model would have to write it. */
  hide(translation: string): string {
    const bare = this.edges.reduce((text, edge) => text.replace(edge.trim(), ''), translation);
    return this.hidden.reduce(
      (text, { text: stretch, standIn }) =>
        text.replace(stretch, (_, at: number) => apart(text.slice(0, at), standIn, text.slice(at + stretch.length))),
      bare,
    );
  }

  /** What the model wrote, with each hidden stretch back in the place of its stand-in's first use. */
  restore(written: string): string {
    const unused = new Map(this.hidden.map((hidden) => [hidden.standIn, hidden]));
    const names = this.standIns
      .sort((one, other) => other.length - one.length)
      .map((name) => name.replace(/\W/g, '\\$&'));
    const pattern = new RegExp(`( ?)(${names.join('|') || '(?!)'})( ?)`, 'g');
    const text = written.replace(pattern, (_, before: string, standIn: string, after: string) => {
      const hidden = unused.get(standIn);
      if (!unused.delete(standIn) || !hidden) return before && after;
      const isWord = ARGUMENT.test(hidden.text);
      return (hidden.spaces[0] || isWord ? before : '') + hidden.text + (hidden.spaces[1] || isWord ? after : '');
    });
    return this.edges[0] + text.trim() + this.edges[1];
  }
}

/** A stand-in with a space between it and any word that it would touch. */
const apart = (before: string, standIn: string, after: string): string =>
  `${/[\p{L}\p{N}]$/u.test(before.slice(-2)) ? ' ' : ''}${standIn}${/^[\p{L}\p{N}]/u.test(after) ? ' ' : ''}`;
