import { InputError, type Place } from '../../core/errors.js';
import { COUNTS, pluralRulesOf } from '../../text/segments/plurals.js';
import { parsePluralFormula } from '../readers/plural-forms.js';

const FEW = 'n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)';
const FORMULAS = [
  '0',
  'n != 1',
  'n > 1',
  'n%10!=1 || n%100==11',
  'n==1 ? 0 : n==2 ? 1 : 2',
  'n==1 ? 0 : n>=2 && n<=4 ? 1 : 2',
  `n==1 ? 0 : ${FEW} ? 1 : 2`,
  `n%10==1 && n%100!=11 ? 0 : ${FEW} ? 1 : 2`,
  'n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2',
  'n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2',
  'n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3',
  'n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5',
];

/** A `Plural-Forms` value for a template: the formula that groups counts as the Unicode rules of the language do. */
export function pluralFormsFor(language: string, place: Place): string {
  const rules = pluralRulesOf(language);
  const categories = COUNTS.map((count) => rules?.select(count));
  const formCount = new Set(categories).size;
  const formula =
    rules &&
    FORMULAS.find((candidate) => {
      const forms = COUNTS.map(parsePluralFormula(candidate, place));
      return forms.every((form, count) => forms.indexOf(form) === categories.indexOf(categories[count]));
    });
  if (formula) return `nplurals=${formCount}; plural=(${formula});`;
  throw new InputError(`the file has plurals, so its header needs Plural-Forms for ${language}`, place);
}

/** The text of a header with these fields replaced or added. */
export function withFields(header: string, fields: Map<string, string>): string {
  let result = header === '' || header.endsWith('\n') ? header : `${header}\n`;
  for (const [name, value] of fields) {
    const field = new RegExp(`^${name}:.*`, 'im');
    result = field.test(result) ? result.replace(field, () => `${name}: ${value}`) : `${result}${name}: ${value}\n`;
  }
  return result;
}
