import { isRequested, languageMatch, languageNamed } from '../languages.js';
import type { LanguagePair, Role, Unit, Variant } from '../types.js';

export interface TextColumn {
  at: number;
  language?: string;
  role?: Role;
}

type Label = 'id' | 'document' | 'genre' | 'status' | 'language' | 'sourceLanguage' | 'targetLanguage';

/** What the columns of a table, or the keys of a JSON record, hold. */
export type Layout = { texts: TextColumn[] } & Partial<Record<Label, number>>;

// Where two titles fit, the earlier in its list wins.
const LABELS: Record<Label, string> = {
  id: 'id key no nr uid name',
  document: 'document doc docid documentid talkid',
  genre: 'genre domain label category',
  status: 'status',
  language: 'lang language locale',
  sourceLanguage: 'sourcelanguage sourcelang srclang srclanguage sourcelocale',
  targetLanguage: 'targetlanguage targetlang tgtlang trglang tgtlanguage targetlocale',
};
const MONOLINGUAL = 'text content body sentence segment term'.split(' ');
// These may also be remarks beside the text, so they count only where nothing else does.
const KINDS_OF_TEXT = 'review tweet post comment message article abstract'.split(' ');
const ROLE_WORDS: readonly [Role, RegExp][] = [
  ['source', /^(?:source|src|original)(?:text|term)?$/],
  ['target', /^(?:target|tgt|trg|translation|translated|references?|ref)(?:text|term)?\d*$/],
];
const FILLER = /^(?:text|sentence|segment|term|string|phrase|word|\d+)$/i;
const MAX_TITLE_LENGTH = 60;
const MAX_TITLE_WORDS = 4;

/** Reads titles such as `de`, `German`, `text_de`, `English (US)`, `Source (de)` and `reference 2`. */
function textColumn(title: string, at: number, languages: LanguagePair): TextColumn | undefined {
  const words = title.split(/[\s_.:()[\]-]+/).filter((word) => word !== '' && !FILLER.test(word));
  const roleOf = (word: string): Role | undefined => ROLE_WORDS.find(([, name]) => name.test(word.toLowerCase()))?.[0];
  const role = words.map(roleOf).find(Boolean);
  const rest = words.filter((word) => !roleOf(word));
  if (rest.length === 0) return role && { at, role };
  // A bracket after a name holds a region or script, which counts if it is written as a code.
  const name = /[([]/.test(title) ? languageNamed(rest[0], languages) : undefined;
  const language =
    languageNamed(rest.join('-'), languages) ?? (name && (languageNamed(`${name}-${rest[1]}`, languages) ?? name));
  return language ? { at, language, role } : undefined;
}

/** The columns of titles that name a language among other words, such as `English name` or `label_de`. */
export function wordyColumns(titles: string[], languages: LanguagePair): TextColumn[] {
  const columns = titles.flatMap((title, at) => {
    const words = title.split(/[\s_.:()[\]-]+/).filter(Boolean);
    if (words.length > MAX_TITLE_WORDS || /[.!?]$/.test(title)) return [];
    // In a phrase, "de" and "es" are words.
    const isWord = (word: string): boolean =>
      /^.?.?[a-z]$/.test(word) && title.includes(' ') && !title.includes(`(${word})`);
    const named = words.filter((word) => !isWord(word)).flatMap((word) => languageNamed(word, languages) ?? []);
    return named.length === 1 ? { at, language: named[0] } : [];
  });
  const firsts = columns.filter(
    (column) => columns.find(({ language }) => languageMatch(language, column.language)) === column,
  );
  const requested = [languages.from, languages.to].filter((tag) => tag !== undefined);
  const hasAll = requested.every((tag) => firsts.some(({ language }) => languageMatch(tag, language)));
  return requested.length > 0 && hasAll && firsts.length > 1 ? firsts : [];
}

/** Whether most cells are like `T-001`, `menu_open` or `news.7`. */
export const looksLikeIds = (cells: string[]): boolean =>
  2 * cells.filter((cell) => !/\s/.test(cell) && /[\d_]|\w[./]\w/.test(cell)).length > cells.length;

const nameOf = (title: string): string => title.toLowerCase().replace(/[\s_.-]/g, '');

export const isTextTitle = (title: string): boolean => MONOLINGUAL.includes(nameOf(title));

export function layoutOf(titles: string[], languages: LanguagePair & { textField?: string }): Layout {
  const names = titles.map(nameOf);
  const find = (wanted: string[]): number | undefined =>
    wanted.map((name) => names.indexOf(name)).find((at) => at >= 0);
  const layout: Layout = { texts: [] };
  const labelled = new Set<number>();
  for (const [label, wanted] of Object.entries(LABELS)) {
    // `id` and `no` are also Indonesian and Norwegian.
    const isLanguage = (name: string): boolean =>
      name.length === 2 && isRequested(name, languages) && find(MONOLINGUAL) === undefined;
    const at = find(wanted.split(' ').filter((name) => !isLanguage(name)));
    if (at === undefined) continue;
    layout[label as Label] = at;
    labelled.add(at);
  }
  if (languages.textField !== undefined) {
    const at = titles.includes(languages.textField)
      ? titles.indexOf(languages.textField)
      : find([nameOf(languages.textField)]);
    return at === undefined ? layout : { ...layout, texts: [{ at, role: 'only' }] };
  }
  for (const [at, title] of titles.entries()) {
    const column = labelled.has(at) || title.length > MAX_TITLE_LENGTH ? undefined : textColumn(title, at, languages);
    if (column) layout.texts.push(column);
  }

  const hasText = layout.texts.some(({ role, language }) => role === 'target' || language);
  const text = find(hasText ? MONOLINGUAL : [...MONOLINGUAL, ...KINDS_OF_TEXT]);
  const count = (role: Role): number => layout.texts.filter((column) => column.role === role).length;
  if (text === undefined || (count('source') > 0 && count('target') > 0)) return layout;
  const tags = layout.texts.flatMap(({ language }) => language ?? []);
  if (tags.length > 1 && tags.some((tag) => isRequested(tag, languages))) return layout;
  // Beside a `text`, a lone `source` says where the text came from.
  const translations = layout.texts.filter(({ role }) => role === 'target');
  return { ...layout, texts: [{ at: text, role: 'only' }, ...translations] };
}

function languageColumn(layout: Layout, role: Role | undefined): number | undefined {
  if (role === 'only') return layout.sourceLanguage ?? layout.language;
  return role === 'source' ? layout.sourceLanguage : layout.targetLanguage;
}

export function unitOf(layout: Layout, cell: (at: number) => string, line: number): Unit {
  const label = (at: number | undefined): string | undefined => (at === undefined ? undefined : cell(at) || undefined);
  const variants = layout.texts.map(({ at, language, role }): Variant => {
    return { text: cell(at), language: language ?? label(languageColumn(layout, role)), role };
  });
  const isWhole = variants[0].role === 'only' && (layout.id !== undefined || layout.document === undefined);
  const isPair = variants.length > 1;
  const document = isWhole && !isPair ? label(layout.id) : label(layout.document);
  return { variants, line, document, genre: label(layout.genre), isWhole };
}
