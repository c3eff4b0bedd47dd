import { commonestFirst } from '../../core/collections.js';
import { sum } from '../../core/numbers.js';

const NOTABLE_SHARE = 0.1;
const NAMED_LANGUAGES = 5;
const WEB_LANGUAGES = ['en', 'sv', 'fi', 'fr'];

function remedy(model: string, languages: string[]): string {
  if (model !== 'default' && model !== 'web') return 'To tag them, train it again with learn-genres --encoder.';
  const isWebEnough = languages.every((language) => WEB_LANGUAGES.includes(language));
  return `To tag them, use --model web-multilingual${isWebEnough ? ', or the faster --model web' : ''}.`;
}

/** Which tagger to use, if many documents were in languages that `model` lacks. `unfamiliar` counts those by language. */
export function languageAdvice(
  unfamiliar: Map<string, number>,
  documents: number,
  model: string = 'default',
): string | undefined {
  const count = sum([...unfamiliar.values()]);
  if (count <= NOTABLE_SHARE * documents) return undefined;
  const languages = commonestFirst(unfamiliar).slice(0, NAMED_LANGUAGES);
  return `${count} of ${documents} documents are in languages that this tagger lacks (${languages.join(', ')}). ${remedy(model, languages)}`;
}
