import { type Grammar, stemChanges } from './grammar.js';

export const FRENCH: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's' },
    { wordClass: 'noun', base: '-', endings: 'x', stem: /u$/ },
    { wordClass: 'noun', base: 'al ail', endings: 'aux' },
    {
      wordClass: 'adjective',
      base: '-',
      endings: 'e es',
      stem: /(?:[éiu]|[ae]nt|al|if|iv|e[ln]l?n?|onn|eus|i?èr|èt|[^aeiou]d|[ae]nd|ct|rt|[ai]is|[aeio]ur|ill|ain|oir|ut|it|is)$/,
      changes: stemChanges('if:iv el:ell en:enn on:onn eux:eus er:èr et:èt il:ill'),
    },
    { wordClass: 'adjective', base: 'eau', endings: 'el elle elles' },
    { wordClass: 'verb', base: 'rir', endings: 're res rent rez ert erte erts ertes', stem: /(?:v|ff)$/ },
    { wordClass: 'verb', base: 're', endings: '- s t te ts tes u ue us ues ez ent sez vez', stem: /.../ },
  ],
  stemmedVerbs: /..[ei]r$/,
};

const WITH_ACCENT = stemChanges('ón:on én:en és:es án:an ín:in');

export const SPANISH: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's', stem: /.[aeiouáéó]$/ },
    {
      wordClass: 'noun',
      base: '-',
      endings: 'es',
      stem: /.[^aeo]$/,
      changes: [...WITH_ACCENT, [/á/, 'a'], [/c$/, 'z']],
    },
    { wordClass: 'adjective', base: 'o', endings: 'a as', stem: /(?:[ai]d|ic|iv|os|ari|ern|ct|et|uev|im)$/ },
  ],
  stemmedVerbs: /..[aei]r(?:se)?$/,
};

export const PORTUGUESE: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: '-', endings: 's', stem: /.[aeiouáéóã]$/ },
    { wordClass: 'noun', base: '-', endings: 'es', stem: /.[rsz]$/ },
    { wordClass: 'noun', base: 'ão', endings: 'ões ães' },
    { wordClass: 'noun', base: 'm', endings: 'ns' },
    { wordClass: 'noun', base: 'l il', endings: 'is', changes: stemChanges('e:é o:ó') },
    { wordClass: 'adjective', base: 'o', endings: 'a as', stem: /(?:[ai]d|ic|iv|os|ári|ern|et|ov|im)$/ },
  ],
  stemmedVerbs: /..[aei]r$/,
};

const WITHOUT_H = stemChanges('c:ch g:gh');

export const ITALIAN: Grammar = {
  paradigms: [
    { wordClass: 'noun', base: 'o io e', endings: 'i', changes: WITHOUT_H },
    { wordClass: 'noun', base: 'a ia', endings: 'e', changes: WITHOUT_H },
    { wordClass: 'noun', base: 'a', endings: 'i', stem: /(?:m|ist)$/ },
    {
      wordClass: 'adjective',
      base: 'o',
      endings: 'a e',
      stem: /(?:[aiu]t|ich?|iv|os|ari|ern|tt|ov|im)$/,
      changes: WITHOUT_H,
    },
  ],
  stemmedVerbs: /..[aei]re$/,
};
