import { PARTICLES } from '../german/verbs.js';
import { combined, type Grammar, type Rewrite, stemChanges } from './grammar.js';

const UNDOUBLED: Rewrite = [/([^aeious])\1$/, '$1'];

const ENGLISH_PLURALS = stemChanges(`child:children man:men foot:feet tooth:teeth mouse:mice goose:geese person:people
  index:indices matrix:matrices vertex:vertices appendix:appendices criterion:criteria phenomenon:phenomena`);
const ENGLISH_PASTS = stemChanges(`begin:began,begun bind:bound break:broke,broken bring:brought build:built buy:bought
  choose:chose,chosen draw:drew,drawn drive:drove,driven find:found forget:forgot,forgotten freeze:froze,frozen
  give:gave,given go:went,gone grow:grew,grown hide:hid,hidden hold:held keep:kept know:knew,known lose:lost make:made
  pay:paid ride:rode,ridden run:ran say:said see:seen sell:sold send:sent show:shown speak:spoke,spoken spend:spent
  take:took,taken teach:taught tell:told throw:threw,thrown win:won write:wrote,written`);

export const ENGLISH: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's', stem: /.[^s]$|^[^aeiou]{2}$|^id$/ },
    { wordClass: 'noun', base: '-', endings: 'es', stem: /.(?:[sxzo]|[cs]h)$/ },
    { wordClass: 'noun', base: 'y', endings: 'ies' },
    { wordClass: 'noun', base: 'f fe', endings: 'ves', stem: /(?:l|ea|i)$/ },
    { wordClass: 'noun', base: 'is', endings: 'es', stem: /[sx]$/ },
    { wordClass: 'noun', base: '-', endings: '-', changes: ENGLISH_PLURALS },
    { wordClass: 'verb', base: '- e', endings: 'ed ing', stem: /[aeiouy].|^us$/, changes: [UNDOUBLED] },
    { wordClass: 'verb', base: 'y', endings: 'ied' },
    { wordClass: 'verb', base: '-', endings: '-', changes: ENGLISH_PASTS },
  ],
};

const WITHOUT_UMLAUT: Rewrite[] = [
  [/ä(?=u?[^aeiouäöü]*(?:e[lnr])?$)/, 'a'],
  [/ö(?=[^aeiouäöü]*(?:e[lnr])?$)/, 'o'],
  [/ü(?=[^aeiouäöü]*(?:e[lnr])?$)/, 'u'],
];
const anyOf = (endings: string): RegExp => new RegExp(`(?:${endings.trim().split(/\s+/).join('|')})$`);
/** Elsewhere `-er` makes a new noun, such as `Spieler`. */
const PLURAL_IN_ER = anyOf(`ämt bäd bänd bild blätt brett büch däch dörf ^ei fäch fäss feld geist geld gesicht gespenst
  gläs glied gött gräb gräs güt häus hölz hörn hühn kälb kind kleid körn kräut lämm länd licht lied löch männ mäul münd
  nest räd ränd rind schild schlöss schwert tüch tüm völk wäld weib wört würm`);
const PLURAL_BY_UMLAUT = anyOf(`äpfel böden brüder fäden gärten gräben häfen hämmer kästen klöster läden mängel mäntel
  mütter nägel öfen schäden töchter väter vögel`);
const STRONG_VERBS = stemChanges(`biet:bot bind:band,bund bitt:bat bleib:blieb brech:brich,brach,broch bring:brach
  denk:dach empfehl:empfiehl,empfahl,empfohl fahr:fuhr fall:fiel fang:fing find:fand,fund flieg:flog fließ:floss
  geb:gib,gab geh:ging,gang ginn:gann,gonn gleich:glich greif:griff halt:hielt heb:hob helf:hilf,half,holf kenn:kann
  komm:kam lad:lud lass:ließ lauf:lief les:lies,las lieg:lag lier:lor meid:mied mess:miss,maß nehm:nimm,nahm,nomm
  nenn:nann ruf:rief scheid:schied schein:schien schieb:schob schlag:schlug schließ:schloss schneid:schnitt
  schreib:schrieb schreit:schritt schwind:schwand,schwund seh:sieh,sah send:sand sprech:sprich,sprach,sproch
  spring:sprang,sprung steh:stand steig:stieg trag:trug treff:triff,traf,troff treib:trieb tret:tritt,trat
  vergess:vergiss,vergaß weis:wies wend:wand werf:wirf,warf,worf winn:wann,wonn zieh:zog zwing:zwang,zwung`);
const DECLINED = '- e em en er es';

export const GERMAN: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's', stem: /..[^s]$/ },
    { wordClass: 'noun', base: '-', endings: 'e en es', stem: /.(?:[^e]|ie)$/, changes: WITHOUT_UMLAUT },
    { wordClass: 'noun', base: '-', endings: 'n ns', stem: /.e[lr]?$/ },
    { wordClass: 'noun', base: '-', endings: 'er ern', stem: PLURAL_IN_ER, changes: WITHOUT_UMLAUT },
    { wordClass: 'noun', base: '-', endings: '- n', stem: PLURAL_BY_UMLAUT, changes: WITHOUT_UMLAUT },
    { wordClass: 'noun', base: '-', endings: 'nen', stem: /in$/ },
    { wordClass: 'noun', base: '-', endings: 'se sen ses', stem: /[iu]s$/ },
    { wordClass: 'noun', base: '-', endings: 'ien', stem: /(?:al|il|ip)$/ },
    { wordClass: 'noun', base: 'a o um us', endings: 'en', stem: /.../ },
    { wordClass: 'noun', base: 'ex ix', endings: 'izes izen' },
    { wordClass: 'adjective', base: '- e er es', endings: DECLINED, changes: [[/([^e])([lr])$/, '$1e$2']] },
    {
      wordClass: 'verb',
      base: 'en n',
      endings: `- n st est test ${combined('t et en end nd', DECLINED)} e`,
      changes: [...WITHOUT_UMLAUT, ...STRONG_VERBS, [/([^e])l$/, '$1el']],
    },
  ],
  verbAffixes: [
    [new RegExp(`^(${PARTICLES})?ge(?=...)`), '$1'],
    [new RegExp(`^(${PARTICLES})zu(?=...)`), '$1'],
  ],
};

/** An open syllable writes its long vowel once, and a closed one its consonant. */
const DUTCH_SPELLING: Rewrite[] = [
  UNDOUBLED,
  ...stemChanges('f:v s:z,ss'),
  [/([^aeiou])([aeou])([^aeiou])$/, '$1$2$2$3'],
];

export const DUTCH: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's n en ën eren', changes: DUTCH_SPELLING },
    { wordClass: 'noun', base: 'heid', endings: 'heden' },
    { wordClass: 'adjective', base: '- e', endings: '- e', changes: DUTCH_SPELLING },
  ],
  verbAffixes: [[/^(aan|af|bij|door|in|mee|op|over|terug|toe|uit|voor)?ge(.{3,})[dt]e?$/, '$1$2en']],
  stemmedVerbs: /..en$/,
};
