import { groupBy } from '../../core/collections.js';
import { isPluralCategory, pluralCategories } from '../../text/segments/plurals.js';
import type { Segment } from '../../text/segments/segment.js';
import { type Breach, error, type Rule, rawOf, warning } from './rule.js';

interface Selector {
  type?: string;
  names: string[];
}

/** The plurals and selects of an ICU message, by their argument. */
function selectorsOf({ codes }: Segment): Map<string, Selector> {
  const branches = codes.filter(({ kind, id }) => kind === 'branch' && id.includes(' '));
  return new Map(
    [...groupBy(branches, ({ id }) => id.split(' ')[0])].map(([argument, own]) => [
      argument,
      { type: /,\s*(\w+)\s*,/.exec(rawOf(own[0]))?.[1], names: own.map(({ id }) => id.split(' ')[1]) },
    ]),
  );
}

function compare(argument: string, given: Selector, { type, names }: Selector, language: string): Breach[] {
  const lacks = (name: string): string => `“${argument}” lacks the branch “${name}”`;
  const unknown = (name: string): Breach => error(`“${argument}” never takes the branch “${name}”`, name);
  if (!names.includes('other') && given.names.includes('other')) return [error(lacks('other'))];
  if (type === 'select') {
    const missing = given.names.filter((name) => !names.includes(name));
    return [
      ...missing.map((name) => warning(lacks(name))),
      ...names.filter((n) => !given.names.includes(n)).map(unknown),
    ];
  }
  const needed = pluralCategories(language, type === 'plural' ? 'cardinal' : 'ordinal');
  return [
    ...names.filter((name) => !isPluralCategory(name) && !name.startsWith('=')).map(unknown),
    // A form that only millions take is often left out, to no harm.
    ...needed
      .filter(({ form, count }) => count < 1e6 && !names.includes(form) && !names.includes(`=${count}`))
      .map(({ form }) => error(lacks(form))),
  ];
}

/** An ICU message is still one, and has the branches that its language needs. */
export const branches: Rule = {
  kind: 'plural',
  guardsBuild: true,
  check(source, target, { to }) {
    if (!source.codes.some(({ kind }) => kind === 'branch')) return [];
    const taken = selectorsOf(target);
    return [...selectorsOf(source)].flatMap(([argument, given]) => {
      const own = taken.get(argument);
      if (own) return compare(argument, given, own, to);
      const hasOneForm = given.type === 'plural' && pluralCategories(to).length === 1;
      if (hasOneForm && target.codes.some(({ id }) => id === `{${argument}}`)) return [];
      return error(`the ${given.type} of “${argument}” is missing, or its syntax is broken`, argument);
    });
  },
};
