import { wordSet } from './language.js';
import type { Lexicon } from './lexicon.js';

const ARTICLE = 'ال';
const CONJUNCTIONS = ['', 'و', 'ف'];
const PREPOSITIONS = ['', 'ب', 'ل', 'ك', 'س'];
const PRONOUNS = ['', 'ه', 'ها', 'هم', 'هما', 'هن', 'ك', 'كم', 'نا', 'ني'];
/** Words that only seem to hold a clitic, in folded spelling. */
const UNSPLIT = wordSet(
  'الذي التي الذين اللذين الله الان الي الا الف لكن لدي بين بعد بعض كان كما لقد فقط وقت هناك هنا',
);
/** The only stems of two letters. */
const SHORT_STEMS = wordSet('في من ان ما لا لم لن قد هو هي هم كل عن مع اي تم');

interface Analysis {
  parts: string[];
  evidence: number;
}

/** `rest` as a stem with an article or a pronoun, in each way that spelling allows. */
function stemAnalyses(rest: string, lexicon: Lexicon): Analysis[] {
  const evidenceFor = (stem: string): number =>
    stem.length >= 3 || SHORT_STEMS.has(stem) ? lexicon.frequency(stem) + lexicon.frequency(ARTICLE + stem) : 0;
  if (UNSPLIT.has(rest)) return [{ parts: [rest], evidence: lexicon.frequency(rest) }];
  if (rest.startsWith(ARTICLE) && rest.length >= 5) {
    const stem = rest.slice(ARTICLE.length);
    return [{ parts: [`${ARTICLE}+`, stem], evidence: evidenceFor(stem) }];
  }
  return PRONOUNS.filter((pronoun) => rest.endsWith(pronoun)).flatMap((pronoun) => {
    if (pronoun === '') return [{ parts: [rest], evidence: evidenceFor(rest) }];
    const stem = rest.slice(0, -pronoun.length);
    // A final ة is written ت before a pronoun.
    return [stem, stem.replace(/ت$/, 'ة')].map((form) => ({
      parts: [form, `+${pronoun}`],
      evidence: evidenceFor(form),
    }));
  });
}

/** Splits off conjunctions, prepositions, the article and pronouns, choosing the most frequent stem. */
export function splitArabicClitics(word: string, lexicon: Lexicon): string[] {
  let best: Analysis = { parts: [word], evidence: 0 };
  if (UNSPLIT.has(word)) return best.parts;
  for (const conjunction of CONJUNCTIONS) {
    for (const preposition of PREPOSITIONS) {
      if (!word.startsWith(conjunction + preposition)) continue;
      const rest = word.slice(conjunction.length + preposition.length);
      // The future marker stands only before a present-tense verb.
      if (preposition === 'س' && !/^[يتن].{3}/.test(rest)) continue;
      const prefixes = [conjunction, preposition].filter(Boolean).map((prefix) => `${prefix}+`);
      // After ل the article loses its first letter.
      const spellings = preposition === 'ل' && rest.startsWith('ل') ? [rest, `ا${rest}`] : [rest];
      for (const { parts, evidence } of spellings.flatMap((spelling) => stemAnalyses(spelling, lexicon))) {
        if (evidence > best.evidence) best = { parts: [...prefixes, ...parts], evidence };
      }
    }
  }
  return best.parts;
}
