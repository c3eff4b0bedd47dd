// What a German word can be, as bits: many words have several readings, which the clause rules choose from.
import { wordSet } from '../language.js';

export const NOUN = 1 << 0;
export const FINITE = 1 << 1;
export const INFINITIVE = 1 << 2;
export const PARTICIPLE = 1 << 3;
/** An infinitive with `zu` inside: `anzufangen`. */
export const ZU_INFINITIVE = 1 << 4;
/** Auxiliary and modal verbs. */
export const AUXILIARY = 1 << 5;
export const DETERMINER = 1 << 6;
/** A determiner or pronoun that cannot start a subject. */
export const OBLIQUE = 1 << 7;
export const GENITIVE = 1 << 8;
export const PRONOUN = 1 << 9;
/** A pronoun that can only be a subject. */
export const NOMINATIVE = 1 << 10;
export const PREPOSITION = 1 << 11;
export const PARTICLE = 1 << 12;
export const ADVERB = 1 << 13;
/** An adverb that English puts before the main verb. */
export const PREVERBAL = 1 << 14;
export const NEGATION = 1 << 15;
export const COORDINATOR = 1 << 16;
export const SUBORDINATOR = 1 << 17;
/** Starts a subordinate clause only if the verb comes last. */
export const MAYBE_SUBORDINATOR = 1 << 18;
export const RELATIVE = 1 << 19;
export const INTERROGATIVE = 1 << 20;
export const ZU = 1 << 21;
/** `um`, `ohne` and `statt`, which start infinitive clauses. */
export const INFINITIVE_OPENER = 1 << 22;
/** An inflected adjective, a number, or anything else that can stand between a determiner and its noun. */
export const ATTRIBUTE = 1 << 23;
/** Punctuation that a clause may continue after. */
export const PAUSE = 1 << 24;
/** Punctuation or markup that nothing moves across. */
export const BARRIER = 1 << 25;
export const QUESTION_MARK = 1 << 26;
/** A hyphen inside a word. */
export const LINK = 1 << 27;
/** A form of `sein`. */
export const COPULA = 1 << 28;
/** A preposition whose phrase mostly belongs to the noun before it. */
export const ADNOMINAL = 1 << 29;
export const FULL_STOP = 1 << 30;

export const PUNCTUATION = PAUSE | BARRIER;
export const NON_FINITE = INFINITIVE | PARTICIPLE | ZU_INFINITIVE;
export const VERB = FINITE | NON_FINITE;

const inflect = (stems: string, endings: string): string =>
  [...wordSet(stems)].flatMap((stem) => endings.split(',').map((ending) => stem + ending)).join(' ');

const EIN_WORDS = 'ein kein mein dein sein ihr unser eur';
const DER_WORDS = 'dies jen jed welch manch solch all beid einig viel mehrer';

export const SEPARABLE_PARTICLES = `ab an auf aus bei ein mit nach vor zu zurück zusammen weg weiter fest fort her hin los
  statt teil dar um durch vorbei heraus herein herum herunter hervor heran hinaus hinein hinzu hinunter hinauf herauf
  raus rein runter voran voraus entgegen bereit frei nieder hoch überein zurecht auseinander wahr`;

const CLOSED_CLASSES: readonly (readonly [number, string])[] = [
  [FINITE | AUXILIARY | COPULA, 'bin bist ist sind seid war warst waren wart sei seien wäre wärst wären wär'],
  [
    FINITE | AUXILIARY,
    `habe hab hast hat habt haben werde wirst wird werdet werden kann kannst könnt können muss muß musst müsst müssen
    soll sollst sollt sollen will willst wollt wollen darf darfst dürft dürfen mag magst mögen könne müsse solle wolle
    dürfe möge lässt läßt lassen ${inflect(
      'hatt hätt wurd würd konnt könnt musst mußt müsst müßt sollt wollt durft dürft möcht',
      'e,est,en,et',
    )}`,
  ],
  [INFINITIVE | AUXILIARY, 'sein haben werden können müssen sollen wollen dürfen mögen lassen'],
  [PARTICIPLE | AUXILIARY, 'worden gewesen'],
  [DETERMINER, `der die das ${inflect(EIN_WORDS, ',e')} euer ${inflect(DER_WORDS, 'e,er,es')}`],
  [DETERMINER | OBLIQUE, `den dem des ${inflect(EIN_WORDS, 'en,em,er,es')} ${inflect(DER_WORDS, 'en,em')}`],
  [GENITIVE, `der des dieser dieses aller ${inflect(EIN_WORDS, 'er,es')}`],
  [PRONOUN | NOMINATIVE, 'ich du er wir man jemand niemand'],
  [PRONOUN, "sie es 's ihr das dies alles nichts etwas jeder alle keiner"],
  [PRONOUN | OBLIQUE, 'mich mir dich dir sich ihn ihm uns euch ihnen'],
  [
    PREPOSITION,
    `ab an am ans auf aufs aus außer bei beim bis durch für fürs gegen gegenüber hinter in im ins mit nach neben ohne
    seit trotz über um unter von vom vor während wegen zu zum zur zwischen laut per pro innerhalb außerhalb aufgrund
    angesichts dank gemäß statt als`,
  ],
  [PARTICLE, SEPARABLE_PARTICLES],
  [
    ADVERB,
    `jetzt heute gestern morgen dann da dort hier so nun also deshalb daher deswegen darum außerdem zudem dennoch trotzdem
    jedoch allerdings vielleicht leider natürlich damals danach dabei dafür dazu damit davon daran darauf darin darüber
    dadurch dagegen zuerst zunächst zuletzt zuvor später bald erst sonst insgesamt inzwischen mittlerweile derzeit
    manchmal oben unten hinten außen innen draußen drinnen mitten eben selten offen zufrieden trocken morgens abends
    selbst fast sofort gut schlecht leicht recht weit sehr mehr ganz genau mal bitte ja nein danke gern gerne wieder
    zusammen gleich genug etwa zwar überhaupt direkt komplett perfekt korrekt exakt meist längst höchst äußerst
    stattdessen unterdessen indessen ansonsten übrigens hingegen schließlich somit bisschen anderen unzufrieden besten meisten liebsten`,
  ],
  [
    ADVERB | PREVERBAL,
    `auch schon bereits noch nie niemals immer nur wirklich einfach gerade oft sogar wahrscheinlich tatsächlich
    eigentlich jemals ebenfalls kaum wohl sicher definitiv gar stets endlich`,
  ],
  [NEGATION, 'nicht'],
  [COORDINATOR, 'und oder aber denn sondern doch'],
  [
    SUBORDINATOR,
    'dass daß weil wenn ob obwohl obgleich nachdem bevor ehe falls sobald solange sodass indem sofern soweit wobei',
  ],
  [MAYBE_SUBORDINATOR, 'als da damit während bis seit seitdem'],
  [RELATIVE, 'der die das den dem deren dessen denen welche welcher welches welchen welchem was wer'],
  [OBLIQUE, 'denen wen wem'],
  [DETERMINER, 'deren dessen'],
  [
    INTERROGATIVE,
    `was wer wen wem wo wann warum wieso weshalb wie woher wohin womit wofür worauf worüber wovon woran worum wodurch
    worin wozu wieviel ${inflect('welch', 'e,er,es,en,em')}`,
  ],
  [ZU, 'zu'],
  [ADNOMINAL, 'von vom'],
  [INFINITIVE_OPENER, 'um ohne statt anstatt'],
  [ATTRIBUTE, 'zwei drei vier fünf sechs sieben acht neun zehn elf zwölf hundert tausend paar'],
];

let closedClasses: Map<string, number> | undefined;

/** The readings of a lower-case function word, or 0. */
export function closedClassOf(lower: string): number {
  if (!closedClasses) {
    closedClasses = new Map();
    for (const [bits, list] of CLOSED_CLASSES) {
      for (const word of wordSet(list)) closedClasses.set(word, (closedClasses.get(word) ?? 0) | bits);
    }
  }
  return closedClasses.get(lower) ?? 0;
}
