import { combined, type Grammar, type Rewrite, stemChanges } from './grammar.js';

/** A vowel that only the form with no ending has: `день`, `дня`; `папок`, `папка`. */
const VOWEL_RESTORED: Rewrite[] = [
  [/([^аеиоуыэюяьй])([квлнрт])$/, '$1о$2'],
  [/[ьй]?(?<![аеиоуыэюя])([бвклмнрц])$/, 'е$1'],
];
const VOWEL_DROPPED: Rewrite[] = [
  [/е(?=[кмц]$)/, 'ь'],
  [/(?<=[аеоу])ь(?=к$)/, 'й'],
  [/[еоь](?=[клмнрц]$)/, ''],
];
const RUSSIAN_ADJECTIVE = 'ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ую юю ей ых их ыми ими';
const RUSSIAN_VERB = [
  'ть ю у ешь ет ем ете ют ут ишь ит им ите ят ат й йте и ь ьте я л ла ло ли в',
  combined('н ен т', '- а о ы'),
  combined('нн енн т ем им ющ ящ вш', RUSSIAN_ADJECTIVE),
  combined('ни ени ти', 'е я ю ем и й ям ями ях'),
].join(' ');

export const RUSSIAN: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 'а у ом ем е ы и ов ев ей ам ами ах ья ьев', changes: VOWEL_RESTORED },
    { wordClass: 'noun', base: 'ь й', endings: 'я ю ем е и ей ев ям ями ях ью ам ами ах', changes: VOWEL_RESTORED },
    { wordClass: 'noun', base: 'а', endings: 'ы и е у ой ей ою ам ами ах' },
    { wordClass: 'noun', base: 'я', endings: 'и е ю ей ям ями ях ь й' },
    { wordClass: 'noun', base: 'о', endings: 'а у ом е и ов ам ами ах ья ьев' },
    { wordClass: 'noun', base: 'е', endings: 'я ю ем и й ей ям ями ях а у ам ами ах' },
    { wordClass: 'noun', base: 'а я о е ы и', endings: '-', changes: VOWEL_DROPPED },
    { wordClass: 'noun', base: 'ы и', endings: 'ов ев ей й ам ям ами ями ах ях' },
    { wordClass: 'noun', base: 'мя', endings: combined('мен', '- и ем а ам ами ах'), stem: /./ },
    { wordClass: 'adjective', base: 'ый ий ой ая яя ое ее ые ие', endings: RUSSIAN_ADJECTIVE },
    {
      wordClass: 'adjective',
      base: 'ый ий',
      endings: '- а о ы',
      stem: /.[внмтк]$/,
      changes: [...VOWEL_DROPPED, [/н$/, 'нн']],
    },
    // The two aspects of a verb count as one word.
    {
      wordClass: 'verb',
      base: combined('ать ять ить еть ыть овать евать ывать ивать нуть', '- ся'),
      endings: combined('- а я и е ы о у ова ева ыва ива ну', RUSSIAN_VERB),
      stem: /.../,
      changes: stemChanges('в:вл б:бл п:пл м:мл д:жд з:ж ст:щ бр:бер,бир'),
    },
  ],
  verbAffixes: [[/с[яь]$/, '']],
};

const POLISH_STEM: Rewrite[] = [...stemChanges('st:śc sł:śl t:c d:dz r:rz ł:l ch:sz'), [/ie(?=[^aeiouyąęó]+$)/, 'ia']];
const POLISH_BARE_STEM: Rewrite[] = [
  ...POLISH_STEM,
  ...stemChanges('ń:ni ć:ci ś:si ź:zi'),
  [/o(?=[^aeiouyąęó]+$)/, 'ó'],
  [/ę(?=[^aeiouyąęó]+$)/, 'ą'],
  [/(?<=[^aeiouyąęó])(?=[kcłńnr]$)/, 'e'],
];
const POLISH_ADJECTIVE = 'y i a e ego emu ej ą ym im ych ich ymi imi ie iego iej';
const POLISH_VERB = [
  'ć j jcie ję je jesz ją jemy m sz - my cie ę ą ł ła ło li ły no to jąc',
  combined('n on t jąc', POLISH_ADJECTIVE),
  combined('ni eni ci', 'e a u em'),
].join(' ');

export const POLISH: Grammar = {
  paradigms: [
    {
      wordClass: 'noun',
      base: '-',
      endings: 'a u owi em iem ie e y i ów om ami ach owie ią ą',
      changes: POLISH_BARE_STEM,
    },
    { wordClass: 'noun', base: 'a ia', endings: 'y i ie e ę ą o om ami ach', changes: POLISH_STEM },
    { wordClass: 'noun', base: 'a', endings: 'e', changes: stemChanges('k:c g:dz') },
    { wordClass: 'noun', base: 'o e um', endings: 'a u em iem ie e i y ów om ami ach', changes: POLISH_STEM },
    {
      wordClass: 'noun',
      base: 'a o e ia ie y i',
      endings: '-',
      changes: [[/i?e(?=[kłlnr]$)/, ''], [/ó(?=[^aeiouy]+$)/, 'o'], ...stemChanges('n:ń c:ć')],
    },
    { wordClass: 'noun', base: 'y i e', endings: 'ów om ami ach' },
    { wordClass: 'adjective', base: 'y i a e ie', endings: POLISH_ADJECTIVE, stem: /.../ },
    // The two aspects of a verb count as one word.
    {
      wordClass: 'verb',
      base: 'ać ić yć eć ieć iać ować ywać iwać awać nąć',
      endings: combined('- a i y e ia ie u owa ywa iwa awa ną ni nię', POLISH_VERB),
      stem: /.../,
      changes: stemChanges('n:ń c:ć s:ś,sz orz:órz'),
    },
  ],
};
