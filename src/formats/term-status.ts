import type { Unit } from './types.js';

export const DEPRECATED: RegExp =
  /deprecated|superseded|not.?(?:recommended|allowed|preferred)|obsolete|forbidden|rejected|banned|avoid|do.?not.?use/i;
export const PREFERRED: RegExp = /preferred/i;
export const UNTRANSLATED: RegExp = /do(?:.?no|n.?)t.?translate|no(?:n|t)?.?translat(?:e|able)|untranslatable|\bDNT\b/i;
export const MATCHES_CASE: RegExp = /case.?sensitive|match.?case/i;
const ADMITTED = /admitted|synonym|alternat|variant|also|allowed/i;

const TICK = /^(?:true|yes|y|x|1)$/i;
const NO_TICK = /^(?:false|no|n|0|-)?$/i;

/** A note such as `forbidden: yes` says what its title does, and `translatable: no` the opposite. */
export function statusOfNote(title: string, text: string): string {
  if (TICK.test(text)) return title;
  return /^translat(?:e|able)\??$/i.test(title) && /^(?:false|no|n|0)$/i.test(text) ? 'do not translate' : '';
}

const cellsOf = ({ fields = [] }: Unit): string[][] => fields.map(([title, json]) => [title, String(JSON.parse(json))]);

/** What the other cells of a glossary's row say of it: a status, a ticked column such as `forbidden`, or a bare remark. */
export function statusOfRow(unit: Unit): string {
  const statuses = cellsOf(unit).map(([title, text]) => {
    const isBareRemark =
      /^(?:notes?|remarks?|comments?|type)?$/i.test(title) && /^(?:\w+|do not \w+|case.\w+)\.?$/i.test(text);
    return statusOfNote(title, text) || (isBareRemark || /status|state|usage/i.test(title) ? text : '');
  });
  return statuses.join(' ');
}

/** The further translations that a row lists under a title such as `Forbidden` or `Synonyms`, each with that title. */
export const alternativesOfRow = (unit: Unit): { text: string; status: string }[] =>
  cellsOf(unit)
    .filter(([title]) => (DEPRECATED.test(title) || ADMITTED.test(title)) && !/source|status|date|reason/i.test(title))
    .filter(([, cell]) => !TICK.test(cell) && !NO_TICK.test(cell))
    .flatMap(([status, cell]) => cell.split(/[;|,]/).map((text) => ({ text, status })));
