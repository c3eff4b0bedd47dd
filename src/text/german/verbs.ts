// Finds verbs by their paradigms: `plant` is a verb because the corpus also has `planen`.
import { wordSet } from '../language.js';
import type { Lexicon } from '../lexicon.js';
import { ATTRIBUTE, FINITE, INFINITIVE, PARTICIPLE, SEPARABLE_PARTICLES, ZU_INFINITIVE } from './word-classes.js';

/** Irregular present and past forms, which also take the endings of the plural and the subjunctive. */
const IRREGULAR_FINITE = wordSet(`
  gibt gibst nimmt nimmst sieht siehst liest spricht sprichst trifft hilft hilfst wirft isst frisst gilt tritt bricht
  stirbt wirbt misst gisst schieht fiehlt stiehlt fährt fällt fängt hält hältst trägt schlägt schläft läuft wächst lädt
  rät stößt lässt weiß weißt tut tue gab nahm sah las sprach traf half warf aß galt trat brach starb warb gaß schah fahl
  fuhr fiel fing hielt trug schlug schlief lief wuchs lud riet stieß ließ tat kam ging stand fand lag saß bat bot blieb
  schrieb stieg trieb schien schied wies rief hieß hing zog flog floh schloss schoss lor gann wann sang sank trank
  sprang zwang band schwand griff litt ritt schnitt riss schrie hob schob wog käme ginge gäbe stünde fände läge ließe
  wusste wüsste dachte brachte kannte nannte rannte brannte sandte wandte`);
/** Irregular participles without their `ge`, as they follow an inseparable prefix. */
const IRREGULAR_PARTICIPLES = wordSet(`
  nommen sprochen troffen holfen worfen brochen storben worben fohlen gangen standen funden sessen boten blieben
  schrieben stiegen trieben schienen schieden wiesen zogen flogen schlossen schossen loren gonnen wonnen sungen zwungen
  bunden schwunden griffen litten stritten schnitten rissen hoben schoben trogen mieden borgen dacht bracht kannt nannt
  brannt sandt wandt tan`);

export const PARTICLES = `${SEPARABLE_PARTICLES.trim().split(/\s+/).join('|')}|kennen|wieder|sicher|fehl|fertig|offen|gleich`;
const INSEPARABLE = 'be|ver|er|ent|emp|zer|miss|über|unter|wider|hinter|ge';
const PREFIXES = new RegExp(`^(?:${PARTICLES})?(?:${INSEPARABLE})?$`);
const WITH_GE = new RegExp(`^(?:${PARTICLES})?ge.{2,}(?:t|en|tan)$|^(?:${PARTICLES})?getan$`);
const WITH_ZU = new RegExp(`^(?:${PARTICLES})zu.{2,}(?:en|ern|eln|tun)$`);
const WITHOUT_GE = new RegExp(`^(?:${PARTICLES})?(?:${INSEPARABLE}|wieder|voll|durch|um).{3,}t$|iert$`);
/** Verbs whose `ge` marks no participle. */
const ALWAYS_GE =
  /^ge(?:hör|fäll|fall|winn|nieß|scheh|schieh|lang|ling|nüg|währ|stalt|statt|nehmig|nerier|fährd|lten)|ge(?:hen|ben|ht)$/;
const ALSO_PAST_PLURAL = /(?:standen|boten|ieben|ieden|ienen|iesen|loren|iffen)$/;
const LONGEST_PREFIXES = 13;

const VERB_ENDINGS = ['en', 'n', 'e', 't', 'et', 'st', 'est', 'te', 'ten', 'ete', 'eten', 'test'];

/** Whether `word` is one of `roots`, perhaps after verb prefixes. */
function hasRoot(word: string, roots: ReadonlySet<string>): boolean {
  for (let cut = 0; cut <= LONGEST_PREFIXES && cut <= word.length - 2; cut++) {
    if (roots.has(word.slice(cut)) && PREFIXES.test(word.slice(0, cut))) return true;
  }
  return false;
}

function isVerbStem(stem: string, lexicon: Lexicon): boolean {
  if (stem.length < 3) return false;
  if (stem.endsWith('ier') && stem.length > 5) return true;
  const seen = (form: string): boolean => lexicon.ownCaseCount(form) > 0;
  if (!seen(/e[lr]$/.test(stem) ? `${stem}n` : `${stem}en`)) return false;
  return seen(`${stem}t`) || seen(`${stem}et`) || seen(`ge${stem}t`) || seen(`ge${stem}en`);
}

function isInflectedAdjective(word: string, lexicon: Lexicon): boolean {
  const stem = word.replace(/e[nmrs]?$/, '');
  if (stem === word) return false;
  const hasAdjectiveForm = ['er', 'es', 'em'].some((ending) => lexicon.ownCaseCount(stem + ending) > 0);
  return hasAdjectiveForm || /(?:lich|isch|bar|sam|los|haft|end)$/.test(stem);
}

/** The readings of a lower-case word that is no function word. */
export function openClassOf(word: string, lexicon: Lexicon): number {
  if (WITH_ZU.test(word) && !/zuge.{3,}en$/.test(word)) return ZU_INFINITIVE;
  if (hasRoot(word, IRREGULAR_PARTICIPLES)) {
    return ALSO_PAST_PLURAL.test(word) && !WITH_GE.test(word) ? PARTICIPLE | FINITE : PARTICIPLE;
  }
  const isAdjective = isInflectedAdjective(word, lexicon);
  const withoutPlural = word.replace(/e?n$/, '');
  const isRegular = VERB_ENDINGS.some(
    (ending) => word.endsWith(ending) && isVerbStem(word.slice(0, -ending.length), lexicon),
  );
  const isIrregular = [withoutPlural, word.replace(/n$/, '')].some((form) => hasRoot(form, IRREGULAR_FINITE));
  const isInfinitive = /(?:en|ern|eln|tun)$/.test(word) && (!isAdjective || isVerbStem(withoutPlural, lexicon));
  let bits = isAdjective ? ATTRIBUTE : 0;
  if (isRegular || isIrregular || isInfinitive) bits |= FINITE;
  if (isInfinitive) bits |= INFINITIVE;
  else if (isAdjective) return bits;
  if (WITH_GE.test(word)) return ALWAYS_GE.test(word) ? bits | PARTICIPLE : PARTICIPLE;
  return WITHOUT_GE.test(word) ? bits | PARTICIPLE | FINITE : bits;
}
