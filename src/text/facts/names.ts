import { remembered } from '../../core/collections.js';
import { anyOf, entriesOf, folded, listPattern, listsOf, matchesOf, type Span } from './lists.js';

const NAME = "\\p{Lu}[\\p{L}\\p{M}]{1,40}(?:[-'’]\\p{Lu}[\\p{L}\\p{M}]{1,40}){0,2}";

const patternsOf = remembered((language) => {
  const { titles, roles, determiners } = listsOf(language);
  const title = `${anyOf(entriesOf(titles))}\\s`;
  // Where nouns have capitals, a second one is seldom part of the name.
  const name = determiners ? NAME : `${NAME}(?: ${NAME}){0,2}`;
  return {
    name: new RegExp(
      `(?<![\\p{L}\\d])(?<!(?<!\\p{L})${anyOf(entriesOf(determiners))} )(?:${title}){1,3}(${name})`,
      'gu',
    ),
    role: listPattern(`${roles ?? ''} ${titles ?? ''}`, language),
  };
});

/** The names that follow a title: `Baker` in `Mr Baker`. */
export function findNames(text: string, language: string): Span[] {
  const { name, role } = patternsOf(language);
  return matchesOf(name, text)
    .filter((match) => !role.test(folded(match[1])))
    .map(({ index, 0: whole, 1: words }) => ({
      start: index + whole.length - words.length,
      end: index + whole.length,
    }));
}
