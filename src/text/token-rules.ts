import { primaryLanguage, wordSet } from './language.js';

/** What the tokeniser needs to know about a language. */
export interface TokenRules {
  /** Words that keep their full stop, in the case they have inside a sentence. */
  abbreviations: ReadonlySet<string>;
  /** Words that keep it only before a number, as in `No. 5`. */
  numberAbbreviations: ReadonlySet<string>;
  /** Endings that split off with their apostrophe: `don 't`. */
  enclitics: ReadonlySet<string>;
  /** Whether a short word splits off with the apostrophe after it: `j' aime`. */
  hasElision: boolean;
  /** Whether `3.` is an ordinal. */
  hasDottedOrdinals: boolean;
}

export const LONGEST_ABBREVIATION = 6;

const COMMON_ABBREVIATIONS = 'Dr Prof Mr Mrs Ms St Jr Sr vs etc Inc Ltd Co Corp';
const ABBREVIATIONS: ReadonlyMap<string, string> = new Map([
  ['en', 'Gen Gov Sen Rep Rev Lt Col Sgt Capt Cpl Det Supt Hon Mt Ft Ave Blvd Dept Bros approx cf incl esp v'],
  [
    'de',
    `Abb Abs Abt Bd Dipl Fa Fr Hr Hrsg Ing Jh Kap Mio Mrd Nr Std Str Tel Tsd allg bspw bzgl bzw ca ehem eigtl engl evtl
    exkl geb ggf ggü inkl insb lt max min mind sog usw vgl zzgl d u v z`,
  ],
  ['fr', 'MM Mme Mlle av cf env ex p'],
  ['es', 'Sra Srta Dra Ud Uds pág núm aprox ej p'],
  ['it', 'Sig Dott Avv ecc pag es'],
  ['pt', 'Sra Dra pág ex p'],
  ['nl', 'dhr mevr bijv blz enz nr ca'],
  ['ru', 'г гг ул им см стр тыс руб т'],
]);
const NUMBER_ABBREVIATIONS = wordSet(
  'No no Nos Nr Art Fig fig Vol vol p pp Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Okt Nov Dec Dez',
);
const ENCLITICS: ReadonlyMap<string, string> = new Map([
  ['en', 's t re ve ll d m'],
  ['de', 's n ne nen m'],
]);
const ELIDING_LANGUAGES = wordSet('fr it ca oc');
const DOTTED_ORDINAL_LANGUAGES = wordSet('de cs da et fi hr hu is lv nb nn no pl sk sl sr tr');

const rulesByTag = new Map<string, TokenRules>();

export function tokenRulesFor(tag: string): TokenRules {
  let rules = rulesByTag.get(tag);
  if (!rules) {
    const language = primaryLanguage(tag);
    const abbreviations = [...wordSet(`${COMMON_ABBREVIATIONS} ${ABBREVIATIONS.get(language) ?? ''}`)];
    rules = {
      abbreviations: new Set(abbreviations.flatMap((word) => [word, word[0].toUpperCase() + word.slice(1)])),
      numberAbbreviations: NUMBER_ABBREVIATIONS,
      enclitics: new Set(ENCLITICS.get(language)?.split(' ')),
      hasElision: ELIDING_LANGUAGES.has(language),
      hasDottedOrdinals: DOTTED_ORDINAL_LANGUAGES.has(language),
    };
    rulesByTag.set(tag, rules);
  }
  return rules;
}
