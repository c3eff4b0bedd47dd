// What JSON and YAML have in common: strings under paths of keys, and plurals as neighbouring keys.
import { groupBy } from '../../../core/collections.js';
import { writeContent } from '../../../text/segments/segment.js';
import type { ResourceFile, Value } from '../file.js';
import { addPlural, PLURAL_GRAMMARS, type PluralEntry } from './plurals.js';

/** A key and its value, or an item of a list. */
export interface Member {
  name: string;
  start: number;
  end: number;
  /** Absent unless it is a string to translate. */
  value?: Value;
  /** Adds the strings below it. */
  descend?(key: string): void;
}

/** Rails names a form `one`, and i18next `files_one`. */
const FORM = /(?<=^|_)(?:zero|one|two|few|many|other)$/;

const formOf = ({ name }: Member): string => FORM.exec(name)?.[0] ?? '';
const stemOf = ({ name }: Member): string => name.replace(FORM, '');
const typeOf = (stem: string): Intl.PluralRuleType => (stem.endsWith('_ordinal_') ? 'ordinal' : 'cardinal');

/** `step_one`, `step_two` and `step_other` are no plural in English, and nor is a mere `kind_other`. */
function isPlural({ translating }: ResourceFile, stem: string, members: Member[]): boolean {
  const other = members.find((member) => formOf(member) === 'other');
  if (!other || !translating) return other !== undefined;
  if (members.length === 1) return /\{\s*count\b/i.test(writeContent(other.value?.source ?? []));
  const forms = ['zero', 'one', ...PLURAL_GRAMMARS[typeOf(stem)](translating.from).categories.map(({ form }) => form)];
  return members.every((member) => forms.includes(formOf(member)));
}

/** Adds the strings of an object or list whose own key is `path`. `separator` gives what stands before a member. */
export function addMembers(
  file: ResourceFile,
  path: string,
  members: Member[],
  separator: (member: Member) => string,
): void {
  const keyOf = (name: string): string => (path && name ? `${path}.${name}` : path + name);
  const previousEnds = new Map(members.map((member, at) => [member, members[at - 1]?.end]));
  const forms = members.filter((member) => member.value && formOf(member));
  const plurals = new Map([...groupBy(forms, stemOf)].filter(([stem, set]) => isPlural(file, stem, set)));

  function entryOf(member: Member): PluralEntry {
    const [stem, form] = [stemOf(member), formOf(member)];
    const value = { ...(member.value as Value), key: keyOf(stem.slice(0, -1)) };
    const written = file.text.slice(member.start, value.start);
    const heading = (other: string): string => written.replace(new RegExp(`${form}(?=["']?\\s*:)`), other);
    return { ...member, form, value, heading, previousEnd: previousEnds.get(member) ?? member.start };
  }

  for (const member of members) {
    const { name, value, descend } = member;
    const set = value && formOf(member) ? plurals.get(stemOf(member)) : undefined;
    descend?.(keyOf(name));
    if (value && !set) file.addAt({ ...value, key: keyOf(name) });
    if (set?.[0] !== member) continue;
    const type = typeOf(stemOf(member));
    addPlural(file, { entries: set.map(entryOf), separator: separator(set[set.length - 1]), type, keepsZero: true });
  }
}
