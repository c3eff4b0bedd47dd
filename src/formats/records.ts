import type { Field, Unit, Variant } from './types.js';

/** The members of an object that are not undefined. */
export const fieldsFrom = (values: object): Field[] =>
  Object.entries(values).flatMap(([name, value]): Field[] =>
    value === undefined ? [] : [[name, JSON.stringify(value)]],
  );

export const jsonLine = (record: Field[]): string =>
  `{${record.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(',')}}\n`;

/** `name`, or else a variation of it that is not yet taken. It is taken afterwards. */
export function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return free;
}

/** Titles that the readers of corpora understand. A draft gets none of them, so that it is not learnt from. */
function wordingFields(variants: Variant[]): Field[] {
  const taken = new Set<string>();
  const hasLanguages = variants.every(({ language }) => language !== undefined);
  return variants.map(({ text, language, role = 'target', isDraft }) => {
    const title = hasLanguages ? (language as string) : role;
    return [freeName(isDraft ? 'draft' : role === 'only' ? 'text' : title, taken), JSON.stringify(text)];
  });
}

/** A unit as a record that reads back as the same unit. Undefined for a line of running text, which is no record. */
export function recordOf({ fields, variants, labels, genre }: Unit, document: string): Field[] | undefined {
  if (!fields && variants.length < 2) return undefined;
  const record = fields ?? [...fieldsFrom({ document, ...labels, genre }), ...wordingFields(variants)];
  // The languages of bare sides may have come from the file's name.
  const unstated = variants.filter(
    ({ role, language }) =>
      language !== undefined &&
      record.some(([name]) => name.toLowerCase() === role) &&
      !record.some(([, json]) => json === JSON.stringify(language)),
  );
  return [...record, ...unstated.map(({ role, language }): Field => [`${role}Lang`, JSON.stringify(language)])];
}
