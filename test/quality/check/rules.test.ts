import { describe, expect, it } from 'vitest';
import { applyRules, RULES } from '../../../src/quality/rules/list.js';
import { TermMatcher } from '../../../src/quality/terms/matcher.js';
import { parseSegment } from '../../../src/text/segments/parse.js';
import type { SegmentLabels } from '../../../src/text/segments/segment.js';
import { syntaxOfFlags } from '../../../src/text/segments/syntax.js';

type Options = SegmentLabels & { to?: string; context?: object };

function found(text: string, translation: string, { to = 'de', flags = [], context = {}, ...labels }: Options = {}) {
  const source = { ...parseSegment([text], syntaxOfFlags(flags)), flags, ...labels };
  const target = parseSegment([translation], source.syntax, { source });
  const breaches = applyRules(RULES, source, target, { from: 'en', to, ...context });
  return breaches.map(({ severity, kind }) => `${severity} ${kind}`);
}

const C = { flags: ['c-format'] };
const ICU = '{n, plural, one {# song} other {# songs}}';

/** A source, a sound translation, and a faulty one with its only finding. */
const CASES: [finding: string, source: string, sound: string, faulty: string, options?: Options][] = [
  ['error empty', 'Print', 'Drucken', ' '],
  ['error directive', '%s has %d pages', '%2$i Seiten hat %1$s', '%d Seiten hat %s', C],
  ['error directive', 'Now %d%% full', 'Jetzt %d %% voll', 'Jetzt voll: %d %', C],
  ['error directive', 'See <a href="%s">help</a>', 'Siehe <a href="%s">Hilfe</a>', 'Siehe <a href="">Hilfe</a>', C],
  ['error placeholder', 'Hello {name}', 'Hallo {name}', 'Hallo {Name}'],
  ['error placeholder', 'Hello {name}', '{name}, hallo {name}', 'Hallo {name}}'],
  ['error placeholder', 'Sent by %s', 'Gesendet von %s', 'Gesendet von %d'],
  ['error placeholder', 'On %B %d', 'Am %e. %b', 'Am Tage'],
  ['error tag', 'A <b>red</b> <i>hat</i>', 'Ein <i>Hut</i>, <b>rot</b>', 'Ein <b>roter <i>Hut</b></i>'],
  ['error tag', 'A <b>red</b> hat', 'Ein <b>roter</b> Hut', 'Ein roter Hut'],
  [
    'error plural',
    ICU,
    '{n, plural, one {ein Lied} other {# Lieder}}',
    '{n, plural, eins {# Lied} one {# Lied} other {# Lieder}}',
  ],
  [
    'error plural',
    ICU,
    '{n, plural, one {# песня} few {# песни} many {# песен} other {# песни}}',
    '{n, plural, one {# песня} few {# песни} other {# песни}}',
    { to: 'ru' },
  ],
  ['error newline', 'Finished\n', 'Fertig\n', 'Fertig'],
  ['error number', 'It costs 1,250.50 euros', 'Es kostet 1.250,50 Euro', 'Es kostet 1.205,50 Euro'],
  ['error number', 'It draws 8 mW', 'Es braucht 8 mW', 'Es braucht 8 MW'],
  ['error number', 'Take .5 mg', '0,5 mg einnehmen', '5 mg einnehmen'],
  ['error number', 'The war of 1914-18', 'Der Krieg von 1914 bis 1918', 'Der Krieg von 1914 bis 1919'],
  ['error number', 'From 3 million to 7 million', 'Von 3 bis 7 Millionen', 'Von 4 bis 7 Millionen'],
  ['warning number', 'Expected version 1', 'Version 1 erwartet', 'Version erwartet'],
  ['error negation', 'Never shake the bottle', 'Die Flasche nie schütteln', 'Die Flasche schütteln'],
  [
    'warning negation',
    'Error: the key is not valid',
    'Fehler: Der Schlüssel ist ungültig',
    'Fehler: Der Schlüssel ist gültig',
  ],
  [
    'error negation',
    'Do not write to no_reply@shop.org',
    'Nicht an no_reply@shop.org schreiben',
    'An no_reply@shop.org schreiben',
  ],
  ['error address', 'Sent by no_reply@shop.de', 'Gesendet von no_reply@shop.de', 'Gesendet von no_reply@laden.de'],
  [
    'error address',
    '[![Build](https://ci.org/b.svg)](https://ci.org/b)[![Licence](https://ci.org/l.svg)](https://ci.org/l)',
    '[![Bau](https://ci.org/b.svg)](https://ci.org/b)[![Lizenz](https://ci.org/l.svg)](https://ci.org/l)',
    '[![Bau](https://ci.org/b.svg)](https://ci.org/b)[![Lizenz](https://ci.org/k.svg)](https://ci.org/l)',
  ],
  ['error address', 'Write to help@shop.org', 'Post an help@shop.org', 'Post an hilfe@shop.org'],
  [
    'error address',
    'See https://shop.org/faq',
    'https://shop.org/faqを参照',
    'https://shop.org/fagを参照',
    { to: 'ja' },
  ],
  ['error character', 'Size', 'Größe', 'GrÃ¶ÃŸe'],
  ['error max-length', 'Settings', 'Optionen', 'Einstellungen', { maxLength: 8 }],
  [
    'error length',
    'Turn the lever to the left until it clicks, then lift the lid and take out the filter.',
    'Drehen Sie den Hebel nach links, bis er einrastet, heben Sie den Deckel an und entnehmen Sie den Filter.',
    'Drehen Sie den.',
  ],
  ['warning untranslated', 'Open the door', 'Die Tür öffnen', 'Open the door'],
  ['warning untranslated', 'Open the front door', 'Откройте дверь дома', 'Open the main door', { to: 'ru' }],
  ['warning identifier', 'Use --force here', 'Hier --force nutzen', 'Hier --zwang nutzen'],
  ['warning access-key', '_Print', '印刷(_P)', '印刷', { to: 'ja' }],
  ['warning space', 'Name: ', '名前：', ' 名前：', { to: 'ja' }],
  ['warning space', 'Print all', 'Alles drucken', 'Alles  drucken'],
  ['warning punctuation', 'Call it "done."', 'Nenne es „fertig“.', 'Nenne es „fertig“?'],
  ['warning punctuation', 'Are you there?', 'Είσαι εκεί;', 'Είσαι εκεί', { to: 'el' }],
  ['warning unpaired', 'a) Size (cm)', 'a) Größe (cm)', 'a) Größe cm)'],
  ['warning unpaired', 'Open “notes”', '»Notizen« öffnen', '»Notizen öffnen'],
  ['warning doubled', 'You are mistaken', 'Vous vous trompez', 'Vous trompez trompez', { to: 'fr' }],
  [
    'warning reading-speed',
    'Come right over here now',
    'Komm sofort hierher',
    'Komm jetzt sofort hier herüber',
    { seconds: 1 },
  ],
  ['warning capital', 'Print all', 'Alles drucken', 'alles drucken'],
  [
    'error glossary',
    'Both folders',
    'Beide Ordner',
    'Beide Mappen',
    { context: { terms: new TermMatcher([{ source: 'folder', target: 'Ordner' }], { from: 'en', to: 'de' }) } },
  ],
];

describe.each(CASES)('%s: %j', (finding, source, sound, faulty, options = {}) => {
  it('passes the sound translation', () => expect(found(source, sound, options)).toEqual([]));

  it('finds the fault', () => expect(found(source, faulty, options)).toEqual([finding]));

  it('obeys the flag of the unit', () => {
    const flags = [...(options.flags ?? []), `ignore-${finding.split(' ')[1]}`];
    expect(found(source, faulty, { ...options, flags })).toEqual([]);
  });
});

it('has a case for every rule', () => {
  const kinds = new Set(CASES.map(([finding]) => finding.split(' ')[1]));
  expect(RULES.filter(({ kind }) => !kinds.has(kind))).toEqual([]);
});

it('lets a singular say "one" only where it serves no other count', () => {
  const singular = { ...C, plural: { form: '0', count: 1 } };
  expect(found('%d song', 'Ein Lied', singular)).toEqual([]);
  expect(found('%d song', 'Одна песня', { ...singular, to: 'ru' })).toContain('error directive');
});

it('takes a word in angle brackets for text, and an ICU message with translated keywords for broken', () => {
  expect(found('<unknown>', '<unbekannt>')).toEqual([]);
  expect(found(ICU, '{n, Mehrzahl, one {# Lied} other {# Lieder}}')).toContain('error plural');
});

it.each(['a ', '(', '%', '{', '<b>', 'www.a.b ', '1 ', 'a_', 'a.', 'ね', ' '])(
  'checks a long run of %j in good time',
  (unit) => {
    expect(found(`Go ${unit.repeat(20_000)}.`, `Los ${unit.repeat(20_001)}?`, C).length).toBeGreaterThan(0);
  },
);

it.each([
  ['warning', 'Walk 25 miles', '40 Kilometer gehen'],
  ['error', 'Walk 25 miles', '30 Kilometer gehen'],
  ['warning', 'Bake at 350 °F', 'Bei 180 °C backen'],
  ['warning', 'Take 500 mg', '0,5 g einnehmen'],
  ['error', 'Take 500 mg', '0,52 g einnehmen'],
  ['error', 'Walk 25 km', '26 km gehen'],
])('gives a(n) %s where “%s” becomes “%s”', (severity, source, translation) => {
  expect(found(source, translation)).toEqual([`${severity} number`]);
});
