import {
  isLiteralElement,
  isPluralElement,
  isPoundElement,
  isSelectElement,
  type MessageFormatElement,
  type PluralElement,
  parse,
  type SelectElement,
} from '@formatjs/icu-messageformat-parser';
import { isPluralCategory, pluralCategories, pluralRulesOf, singularServesOthers } from './plurals.js';
import { type Code, type CodeKind, type Content, compact, textOfContent } from './segment.js';

/** The id of the code that starts a branch is `count one`, and of the one that ends the last branch `count`. */
export type IcuPart = Content[number] | { code: Omit<Code, 'marker'> };

const code = (kind: CodeKind, id: string, raw: string): IcuPart => ({ code: { kind, id, raw } });

const SELECTOR = /\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,/;
const TAG_STAND_IN = '\uFFFC';
/** Each level of plurals may multiply the branches below it by six. */
const MOST_EXPANDED_LEVELS = 3;
/** Far above any real message, and too short to nest deeper than the stack allows. */
const LONGEST_MESSAGE = 10_000;

type Located = Pick<MessageFormatElement, 'location'>;
const startOf = ({ location }: Located): number => location?.start.offset ?? 0;
const endOf = ({ location }: Located): number => location?.end.offset ?? 0;

function parseOrUndefined(text: string): MessageFormatElement[] | undefined {
  try {
    return parse(text, {
      captureLocation: true,
      ignoreTag: true,
      requiresOtherClause: false,
      shouldParseSkeletons: false,
    });
  } catch {
    return undefined;
  }
}

/** The branches that `language` needs, each with the name of the branch whose text it starts from. */
function branchesFor(element: PluralElement, names: string[], language: string): [name: string, from: string][] {
  const { options, pluralType } = element;
  const [rules, categories] = [pluralRulesOf(language, pluralType), pluralCategories(language, pluralType)];
  if (!rules || !options.other) return names.map((name) => [name, name]);
  const hasNumber = (name: string): boolean => !options[name].value.every(isLiteralElement);
  const needsNumber = hasNumber('other') && singularServesOthers((count) => rules.select(count));
  const sourceOf = (name: string): string => {
    if (!options[name]) return 'other';
    return name === 'one' && needsNumber && !hasNumber(name) ? 'other' : name;
  };
  const kept = names.filter((name) => !isPluralCategory(name) || categories.some(({ form }) => form === name));
  const added = categories.map(({ form }) => form).filter((form) => !options[form]);
  return kept.flatMap((name) => (name === 'other' ? [...added, name] : name)).map((name) => [name, sourceOf(name)]);
}

/**
 * Content cut at the arguments and branches of an ICU message. Undefined unless it is a valid one with a plural or select.
 * With a `language`, its plurals get the categories of that language.
 */
export function splitIcu(content: Content, language?: string): IcuPart[] | undefined {
  if (!content.some((part) => typeof part === 'string' && SELECTOR.test(part))) return undefined;
  if (textOfContent(content).length > LONGEST_MESSAGE) return undefined;
  const cells = content.flatMap((part): Content => (typeof part === 'string' ? part.split('') : [part]));
  const text = cells.map((cell) => (typeof cell === 'string' ? cell : TAG_STAND_IN)).join('');

  function selectorParts(element: PluralElement | SelectElement, level: number): IcuPart[] {
    const { options, value: id } = element;
    const names = Object.keys(options).sort((one, other) => startOf(options[one]) - startOf(options[other]));
    const bounds = [startOf(element), ...names.map((name) => endOf(options[name]) - 1)];
    // What stands before a branch's name, and between that and its text.
    const frames = names.map((name, at) => {
      const opening = text.slice(bounds[at], startOf(options[name]) + 1);
      const nameAt = opening.lastIndexOf(name);
      return { before: opening.slice(0, nameAt), after: opening.slice(nameAt + name.length) };
    });
    const isExpanded = language !== undefined && isPluralElement(element) && level < MOST_EXPANDED_LEVELS;
    const branches = isExpanded ? branchesFor(element, names, language) : names.map((name) => [name, name]);
    const parts = branches.flatMap(([name, from], at): IcuPart[] => {
      const { before, after } = frames[Math.min(at, frames.length - 1)];
      const raw = (at > 0 && frames.length === 1 ? '} ' : before) + name + after;
      return [code('branch', `${id} ${name}`, raw), ...partsOf(options[from].value, level + +isExpanded)];
    });
    return [...parts, code('branch', id, text.slice(bounds[names.length], endOf(element)))];
  }

  function partsOf(elements: MessageFormatElement[], level: number): IcuPart[] {
    return elements.flatMap((element): IcuPart[] => {
      if (isLiteralElement(element)) return compact(cells.slice(startOf(element), endOf(element)));
      if (isPluralElement(element) || isSelectElement(element)) return selectorParts(element, level);
      const raw = text.slice(startOf(element), endOf(element));
      return [code('argument', isPoundElement(element) ? raw : `{${element.value}}`, raw)];
    });
  }

  const elements = parseOrUndefined(text);
  return elements && partsOf(elements, 0);
}
