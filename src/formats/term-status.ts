import type { Unit } from './types.js';

export const DEPRECATED: RegExp = /deprecated|superseded|not.?recommended|obsolete|forbidden|rejected|do.?not.?use/i;
export const PREFERRED: RegExp = /preferred/i;

/** What the other cells of a glossary's row say of it: a status, a ticked column such as `forbidden`, or a bare remark. */
export function statusOfRow({ fields = [] }: Unit): string {
  const statuses = fields.map(([title, json]) => {
    if (/status|state|usage/i.test(title)) return json;
    if (/^"?(?:true|yes|y|x|1)"?$/i.test(json)) return title;
    return /^(?:notes?|remarks?|comments?)?$/i.test(title) && /^"\w+"$/.test(json) ? json : '';
  });
  return statuses.join(' ');
}
