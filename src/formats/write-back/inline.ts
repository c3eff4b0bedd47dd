import { scanTokens } from '../../text/tokenize.js';
import { flatten, trimSpaces } from '../spacing.js';
import { type Marker, type Piece, repairMarkers } from './repair.js';

const OWN_TAG = /(<\/?g\d+>|<x\d+\/>)/;
/** Markup that the tokeniser would take apart, such as `<a href="x">` and `{{ name }}`, or that looks like our own. */
const HIDDEN_MARKUP = /(<\/?g\d+>|<x\d+\/>|<[a-z][\w:-]*\s[^<>=]*=[^<>]*>|<[a-z]\w* \/>|\{\{ [^{}]*\}\}|\{%[^{}]*\})/i;
const MARKUP_TAG = /^<(\/?)([a-z][\w:-]*)[^>]*(?<!\/)>$/is;

/** Splits text into its placeholders, at odd indexes, and what lies between them. */
function splitAtPlaceholders(text: string, language: string): string[] {
  const parts: string[] = [];
  let taken = 0;
  scanTokens(text, language, (start, end, kind) => {
    if (kind !== 'placeholder') return;
    parts.push(text.slice(taken, start), text.slice(start, end));
    taken = end;
  });
  return [...parts, text.slice(taken)];
}

function splitAtMarkers(text: string, tags: RegExp, language: string): string[] {
  return text.split(tags).flatMap((part, at) => (at % 2 === 1 ? part : splitAtPlaceholders(part, language)));
}

/** A segment whose markup is shown to the translator as short tags and put back afterwards. */
export class InlineText {
  private readonly pieces: Piece[] = [];
  private readonly openers: Map<string, Marker[]> = new Map();
  private tags: number = 0;

  /** `encode` writes plain text in the syntax of the file. */
  constructor(
    private readonly language: string,
    private readonly encode: (text: string) => string = (text) => text,
  ) {}

  /** With `keepsLayout`, line breaks and tabs matter and are carried over like tags. */
  addText(text: string, keepsLayout: boolean = false): void {
    for (const [at, part] of splitAtMarkers(text, HIDDEN_MARKUP, this.language).entries()) {
      if (at % 2 === 0) this.addWords(part, keepsLayout);
      else this.addPlaceholder(part);
    }
  }

  addTag(raw: string): void {
    this.pieces.push({ token: `<x${++this.tags}/>`, raw });
  }

  /** Adds a tag that a later `close` with the same key ends. If none does, it stands alone. */
  open(key: string, raw: string): void {
    this.addTag(raw);
    this.remember(key, this.pieces.at(-1) as Marker);
  }

  close(key: string, raw: string): void {
    const opener = this.openers.get(key)?.pop();
    if (opener) {
      const name = `g${opener.token.slice(2, -2)}`;
      opener.token = `<${name}>`;
      this.pieces.push({ token: `</${name}>`, raw, opener });
    } else this.addTag(raw);
  }

  get hasWords(): boolean {
    return this.pieces.some((piece) => typeof piece === 'string' && piece.trim() !== '');
  }

  /** One line for the translator. */
  get text(): string {
    const shown = (piece: Piece): string => {
      if (typeof piece === 'string') return piece;
      return piece.isSpace ? ` ${piece.token} ` : piece.token;
    };
    return flatten(this.core.map(shown).join(''));
  }

  /** The translation in the syntax of the file, with every tag and placeholder of the source exactly once. */
  restore(translation: string, language: string): string {
    const written = (piece: Piece): string => (typeof piece === 'string' ? this.encode(piece) : piece.raw);
    const [start, end] = this.coreRange;
    const line = flatten(translation);
    const core = line === '' ? this.core : repairMarkers(this.core, splitAtMarkers(line, OWN_TAG, language));
    return [...this.pieces.slice(0, start), ...core, ...this.pieces.slice(end)].map(written).join('');
  }

  /** Space at either end is kept as it is, and never shown. */
  private get coreRange(): [number, number] {
    const isContent = (piece: Piece): boolean =>
      typeof piece === 'string' ? trimSpaces(piece) !== '' : !piece.isSpace;
    const start = Math.max(0, this.pieces.findIndex(isContent));
    return [start, this.pieces.findLastIndex(isContent) + 1];
  }

  private get core(): Piece[] {
    return this.pieces.slice(...this.coreRange);
  }

  private addWords(text: string, keepsLayout: boolean): void {
    for (const run of text.match(/[ \t\n\r]+|[^ \t\n\r]+/g) ?? []) {
      if (keepsLayout && /[\t\n\r]/.test(run))
        this.pieces.push({ token: `<x${++this.tags}/>`, raw: run, isSpace: true });
      else this.pieces.push(run);
    }
  }

  /** Placeholders and short HTML tags in the text are shown as they are. */
  private addPlaceholder(token: string): void {
    const marker: Marker = { token, raw: this.encode(token) };
    const [, slash, name = ''] = MARKUP_TAG.exec(token) ?? [];
    const [hiddenKey, shownKey] = [`hidden <${name}`, `shown <${name}`];
    if (slash && (this.openers.get(hiddenKey)?.length || OWN_TAG.test(token))) this.close(hiddenKey, marker.raw);
    else if (HIDDEN_MARKUP.test(token)) this.open(hiddenKey, marker.raw);
    else {
      if (slash) marker.opener = this.openers.get(shownKey)?.pop();
      else if (name) this.remember(shownKey, marker);
      this.pieces.push(marker);
    }
  }

  private remember(key: string, opener: Marker): void {
    if (!this.openers.get(key)?.push(opener)) this.openers.set(key, [opener]);
  }
}
