import { CLOSING, OPENING } from './spacing.js';

/** A capital here says something about the word. */
export const INSIDE = 0;
/** After a colon, a dash or a quotation mark, where a sentence may start. */
export const POSSIBLE_START = 1;
export const START = 2;

/** Fills `places` with where each token stands in its sentence, given the line's spacing roles. */
export function findSentenceStarts(roles: readonly string[], places: Uint8Array): void {
  let place = START;
  for (let at = 0; at < roles.length; at++) {
    places[at] = place;
    const role = roles[at];
    place = role === 'word' ? INSIDE : placeAfter(role, roles[at - 1], place);
  }
}

function placeAfter(role: string, previous: string | undefined, place: number): number {
  switch (role) {
    case '.':
    case '!':
    case '?':
    case '؟':
      return START;
    case OPENING:
      return previous === ':' ? START : Math.max(place, POSSIBLE_START);
    case CLOSING:
    case ')':
      // `"Why?" he asked.`
      return place === START && previous !== '.' ? POSSIBLE_START : place;
    case ':':
    case '...':
    case '…':
      return POSSIBLE_START;
    case '-':
    case '–':
    case '—':
    case '--':
    case '•':
    case '*':
    case 'emoticon':
      return Math.max(place, POSSIBLE_START);
    case 'address':
      return Math.min(place, POSSIBLE_START);
    case '(':
    case '[':
    case '¿':
    case '¡':
    case 'startTag':
    case 'endTag':
      return place;
    default:
      return INSIDE;
  }
}
