import { parse as parseFluent } from '@fluent/syntax';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { openToTranslate as open } from './support.js';

const into = (to: string, from = 'en') => ({ from, to });
const formsOf = ({ segments }) => segments.map(({ plural }) => plural?.form);

describe('JSON', () => {
  test('only strings change, at any depth', async () => {
    const file = (a: string, b: string) =>
      `{ // menu\r\n "a": {"b": "${a}", "n": 1.50},\r\n "list": ["${b}", null, "", "."], }`;
    const { segments, render } = await open('en.json', file('Say \\"hi\\" to {{name}}', 'Caf\\u00e9'));
    expect(segments.map(({ key, text }) => [key, text])).toEqual([
      ['a.b', 'Say "hi" to {1}'],
      ['list.0', 'Café'],
    ]);
    expect(render('Sag {1} "hallo" \\', 'Café')).toBe(file('Sag {{name}} \\"hallo\\" \\\\', 'Caf\\u00e9'));
  });

  const PLURAL = '{\n  "n_zero": "None",\n  "n_one": "A file",\n  "x": 1,\n  "n_other": "{{count}} files"\n}';
  test('i18next plurals get the forms of Russian, whose singular needs the number', async () => {
    const file = await open('en.json', PLURAL, into('ru'));
    expect(JSON.parse(file.render('нет', '{1} файл', '{1} файла', '{1} файлов', '{1} файла!'))).toEqual({
      n_zero: 'нет',
      n_one: '{{count}} файл',
      x: 1,
      n_few: '{{count}} файла',
      n_many: '{{count}} файлов',
      n_other: '{{count}} файла!',
    });
    expect(file.segments.map(({ plural }) => plural?.count)).toEqual([0, 1, 2, 5, 1.5]);
  });

  test('and lose those that Japanese lacks', async () => {
    expect((await open('en.json', PLURAL, into('ja'))).render('なし', '{1}個')).toBe(
      '{\n  "n_zero": "なし",\n  "n_other": "{{count}}個",\n  "x": 1\n}',
    );
  });

  test('ordinals have forms of their own, and keys that only look like forms stay', async () => {
    const ordinals = { p_ordinal_one: '{{count}}st', p_ordinal_two: '{{count}}nd', p_ordinal_other: '{{count}}th' };
    const others = { step_one: 'Go', step_two: 'Stop', step_other: 'Wait', kind_other: 'Other' };
    const { copy } = await open('en.json', JSON.stringify({ ...ordinals, ...others }));
    expect(JSON.parse(copy())).toEqual({ p_ordinal_other: '{{count}}th', ...others });
  });

  test('ARB keeps its descriptions and names the new locale', async () => {
    const arb = (locale: string, hi: string) =>
      JSON.stringify({ '@@locale': locale, hi, '@hi': { description: 'A greeting' } });
    expect((await open('app.arb', arb('en', 'Hi {name}'), into('pt-BR'))).render('Oi {1}')).toBe(
      arb('pt_BR', 'Oi {name}'),
    );
  });

  test('Chrome messages keep their descriptions and placeholders', async () => {
    const chrome = (message: string) =>
      JSON.stringify({ hi: { message, description: 'A greeting', placeholders: { who: { content: '$1' } } } });
    const { texts, render } = await open('messages.json', chrome('Hi $WHO$ and $2'));
    expect(texts).toEqual(['Hi {1} and {2}']);
    expect(render('{2}, {1}: hallo')).toBe(chrome('$2, $WHO$: hallo'));
  });
});

describe('YAML', () => {
  test('Rails gets the new language and its plural forms, and keeps its settings', async () => {
    const settings = '  date:\n    order: [year, month]\n  link: :home\n  shown: yes\n';
    const file = await open(
      'en.yml',
      `# top\nen:\n  cats:\n    one: "%{count} cat"\n    other: "%{count} cats" # c\n${settings}`,
      into('pl'),
    );
    expect(file.segments.map(({ key }) => key)).toEqual(['cats', 'cats', 'cats', 'cats']);
    expect(file.render('{1} kot', '{1} koty', '{1} kotów', '{1} kota')).toBe(
      `# top\npl:\n  cats:\n    one: "%{count} kot"\n    few: "%{count} koty"\n    many: "%{count} kotów"\n    other: "%{count} kota" # c\n${settings}`,
    );
  });

  test('a word that YAML 1.1 takes for false is quoted', async () => {
    expect((await open('de.yml', 'de:\n  a: Nein\n', into('no', 'de'))).render('No')).toBe('"no":\n  a: "No"\n');
  });

  test('each scalar keeps its style where that can hold the text', async () => {
    const { render } = await open(
      'a.yaml',
      "a: Plain\nb: 'It''s'\nc: |+ # x\n  Top.\n  End.\n\nd: >-\n    Long\n    line\ne: [Go]\n",
    );
    const result = render('Achtung: hier', "Gibt's", ['Oben.', 'Ende.'], 'Lange Zeile', 'Los, jetzt');
    expect(result).toBe(
      'a: "Achtung: hier"\nb: \'Gibt\'\'s\'\nc: |+ # x\n  Oben.\n  Ende.\n\nd: >-\n    Lange Zeile\ne: ["Los, jetzt"]\n',
    );
    expect(parseYaml(result).c).toBe('Oben.\nEnde.\n\n');
  });
});

describe('Android', () => {
  const resources = (body: string) =>
    `<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">\n  ${body}\n</resources>`;
  test('escapes, quotes, spans and references', async () => {
    const kept = '<string name="k" translatable="false">Acme</string><string name="r">@string/a</string>';
    const { texts, render } = await open(
      'strings.xml',
      resources(`<string name="a">\n Don\\'t  "it's  so" <b>%1$s</b> <xliff:g id="n">%2$d</xliff:g></string>${kept}
        <string-array name="l"><item>50% off</item><item><![CDATA[<i>Go</i>]]></item></string-array>`),
    );
    expect(texts).toEqual(["Don't it's  so <g1>{1}</g1> {2}", '50% off', '<g1>Go</g1>']);
    expect(render(`@ l'a "x" & {2} % <g1>{1}</g1>`, '50% weniger', "<g1>Geht's</g1>")).toBe(
      resources(`<string name="a">\\@ l\\'a \\"x\\" &amp; <xliff:g id="n">%2$d</xliff:g> %% <b>%1$s</b></string>${kept}
        <string-array name="l"><item>50% weniger</item><item><![CDATA[<i>Geht\\'s</i>]]></item></string-array>`),
    );
  });

  test('plurals get the quantities of the target language', async () => {
    const plurals = (forms: object) =>
      resources(
        `<plurals name="p">${Object.entries(forms)
          .map(([form, text]) => `\n    <item quantity="${form}">%d ${text}</item>`)
          .join('')}\n  </plurals>`,
      );
    const source = plurals({ one: 'day', other: 'days' });
    expect((await open('s.xml', source, into('cs'))).render('{1} den', '{1} dny', undefined, '{1} dní')).toBe(
      plurals({ one: 'den', few: 'dny', many: 'days', other: 'dní' }),
    );
    expect((await open('s.xml', source, into('ko'))).render('{1} 일')).toBe(plurals({ other: '일' }));
  });
});

test('.strings keeps keys and comments, and numbers arguments that change places', async () => {
  const source = Buffer.from(
    '\uFEFF/* "a" = "b"; */\n"k" = "Move %@ to \\"%@\\" \\U00e9"; // c\n"Alone";\n',
    'utf16le',
  );
  const { texts, render } = await open('L.strings', source);
  expect(texts).toEqual(['Move {1} to "{2}" é', 'Alone']);
  expect(render('In "{2}" {1}', 'Allein')).toBe(
    '\uFEFF/* "a" = "b"; */\n"k" = "In \\"%2$@\\" %1$@"; // c\n"Alone" = "Allein";\n',
  );
});

describe('.properties', () => {
  test('separators, continued lines and escapes; ASCII stays ASCII', async () => {
    const { segments, render } = await open(
      'm.properties',
      "! a=b \\\nmy\\ key : One \\\n   line\nb It''s {0}\nc=\nd=Don't \\u00e9\n",
    );
    expect(segments.map(({ key, text }) => [key, text])).toEqual([
      ['my key', 'One line'],
      ['b', "It's {1}"],
      ['d', "Don't é"],
    ]);
    expect(render('=ä\\', "C'est {1}", "N'a")).toBe("! a=b \\\nmy\\ key : \\=\\u00e4\\\\\nb C''est {0}\nc=\nd=N'a\n");
  });

  test.each(['utf8', 'latin1'] as const)('a file in %s is written as UTF-8', async (encoding) => {
    const { texts, render } = await open('m.properties', Buffer.from('a=Café\n', encoding));
    expect([texts, render('Tür')]).toEqual([['Café'], 'a=Tür\n']);
  });
});

describe('Fluent', () => {
  test('values and attributes change, but not access keys or the grammar of terms', async () => {
    const file = (a: string, b: string, c: string) =>
      `-app = ${a}\n    .gender = neuter\nm =\n    ${b}\n    .title = ${c}\n    .accesskey = O\n`;
    const { texts, render } = await open('a.ftl', file('Notes', 'Open { -app }.\n    Now.', 'Hi {$name}'));
    expect(texts).toEqual(['Notes', 'Open {1}.<br1/>Now.', 'Hi {1}']);
    expect(render('Notizen', ['{1} öffnen.', '[Jetzt}'], '{1}, hallo')).toBe(
      file('Notizen', '{ -app } öffnen.\n    {"["}Jetzt{"}"}', '{$name}, hallo'),
    );
  });

  test('a plural within a sentence moves with it, and gets new variants', async () => {
    const file = await open(
      'a.ftl',
      'm = You have { $n ->\n    [0] none\n    [one] a cat\n   *[other] { $n } cats\n} here\n',
      into('uk'),
    );
    expect(formsOf(file)).toEqual(['0', 'one', 'few', 'many', 'other', undefined]);
    const result = file.render('нема', '{1} кіт', '{1} коти', '{1} котів', '{1} кота', 'Тут {1}');
    expect(result).toBe(
      'm = Тут { $n ->\n    [0] нема\n    [one] { $n } кіт\n    [few] { $n } коти\n    [many] { $n } котів\n   *[other] { $n } кота\n}\n',
    );
    expect(parseFluent(result, {}).body.map(({ type }) => type)).toEqual(['Message']);
  });
});

describe('Qt', () => {
  const ts = (language: string, ...messages: string[]) =>
    `<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS version="2.1"${language}><context><name>Main</name>${messages.join('\n')}</context></TS>`;
  const message = (source: string, translation: string, numerus = '') =>
    `<message${numerus}><source>${source}</source>${translation}</message>`;
  const unfinished = (text: string) => `<translation type="unfinished">${text}</translation>`;

  test('empty translations are filled in and stay unfinished', async () => {
    const kept = [
      message('A', '<translation>B</translation>'),
      message('C', unfinished('D')),
      message('E', '<translation type="vanished"/>'),
    ];
    const { segments, render } = await open(
      'a.ts',
      ts('', message('&amp;Open %1', '<translation type="unfinished"/>'), message('Quit', ''), ...kept),
    );
    expect(segments.map(({ context, text }) => [context, text])).toEqual([
      ['Main', 'Open {1}'],
      ['Main', 'Quit'],
    ]);
    expect(render('Los {1}', 'Ende <')).toBe(
      ts(
        ' language="de"',
        message('&amp;Open %1', unfinished('L&amp;os %1')),
        message('Quit', unfinished('Ende &lt;')),
        ...kept,
      ),
    );
  });

  test.each([
    ['ja', 1],
    ['fr', 2],
    ['he', 2],
    ['ru', 3],
    ['ar', 6],
  ])('%s has %i numerus forms', async (to, count) => {
    const file = (language: string, forms: string) =>
      ts(language, message('%n file(s)', unfinished(forms), ' numerus="yes"'));
    const { copy } = await open('a.ts', file('', '<numerusform/><numerusform/>'), into(to));
    expect(copy()).toBe(file(` language="${to}"`, '<numerusform>%n file(s)</numerusform>'.repeat(count)));
  });
});

describe('HTML', () => {
  test('sentences keep their inline elements, whose attributes are translated wherever they move', async () => {
    const kept = '<script>a < "b"</script><pre>Keep</pre><div translate="no">Acme</div>';
    const page = (title: string, text: string, lang: string) =>
      `<html lang=${lang}><title>${title}</title>${kept}<P class=x>\n  ${text}\n<p></html>`;
    const { texts, render } = await open(
      'a.html',
      page(
        'A &amp; B',
        'See <img alt=Cat src=c.png> <a href="/x">the\n  guide</a><!-- c --> on <code>ls</code>.',
        'en',
      ),
    );
    expect(texts).toEqual(['A & B', 'Cat', 'See <x1/> <g1>the guide</g1><x2/> on {1}.']);
    expect(render('A <b> B', 'Eine "Katze"', '<g1>Hilfe</g1><x2/> zu {1} <x1/> lesen.')).toBe(
      page(
        'A &lt;b> B',
        '<a href="/x">Hilfe</a><!-- c --> zu <code>ls</code> <img alt="Eine &quot;Katze&quot;" src=c.png> lesen.',
        '"de"',
      ),
    );
  });

  test('a closing tag may hold white space, as formatters write it', async () => {
    const { render } = await open('a.html', '<p>See <a href=x>this</a\n  ><b>page</b >.</p\n>');
    expect(render('Die <g2>Seite</g2> <g1>hier</g1>.')).toBe('<p>Die <b>Seite</b > <a href=x>hier</a\n  >.</p\n>');
  });

  test('a row of links is a segment each, and translate="yes" reopens text', async () => {
    const { texts } = await open(
      'a.htm',
      '<nav><a href=a>Home</a> | <a href=b><b>About</b></a></nav><ul translate=no><li>A<li translate=yes>Last</ul>',
    );
    expect(texts).toEqual(['Home', 'About', 'Last']);
  });

  test('the page states its new encoding and direction', async () => {
    const { texts, render } = await open(
      'a.html',
      Buffer.from('<html><meta charset=latin1>Café', 'latin1'),
      into('ar'),
    );
    expect([texts, render('مقهى')]).toEqual([['Café'], '<html dir="rtl"><meta charset="utf-8">مقهى']);
  });
});

describe('Markdown', () => {
  test('prose changes, and code, addresses and marks do not', async () => {
    const page = (...texts: string[]) =>
      `---\ntitle: ${texts[0]}\nlayout: post\n---\n\n> [!NOTE]\n> ${texts[1]}\n\n- [x] ${texts[2]}\n\n| ${texts[3]} |\n|-|\n\n    code\n\n<p align="center">${texts[4]}</p>\n\n[guide]: /g\n`;
    const { texts, render } = await open(
      'a.md',
      page('Start', 'Run `ls`\n> **now**, see https://a.org/x_y', 'Read the [guide] ![Cat](c.png)', 'Name', 'Bye'),
    );
    expect(texts).toEqual(['Start', 'Run {1} <g1>now</g1>, see {2}', 'Cat', 'Read the <g1>guide</g1>', 'Name', 'Bye']);
    expect(render('Los: jetzt', '1. <g1>Nun</g1> {1} * {2}', 'Katze', 'Die <g1>Hilfe</g1> lesen', 'A|B', '<Ade')).toBe(
      page(
        '"Los: jetzt"',
        '1\\. **Nun** `ls` \\* https://a.org/x_y',
        'Die [Hilfe][guide] lesen ![Katze](c.png)',
        'A\\|B',
        '&lt;Ade',
      ),
    );
  });

  test('links follow a translated heading, unless it names its own anchor', async () => {
    const { render } = await open(
      'a.md',
      'See [it](#first-steps) or [end](#end).\n\n## First steps\n\n## End {#end}\n',
    );
    expect(render('Siehe <g1>das</g1> oder <g2>Ende</g2>.', 'Erste Schritte!', 'Ende')).toBe(
      'Siehe [das](#erste-schritte) oder [Ende](#end).\n\n## Erste Schritte!\n\n## Ende {#end}\n',
    );
  });

  test('emphasis that asterisks cannot mark is written as HTML', async () => {
    expect((await open('a.md', 'Press **Save**.', into('ja'))).render('まず<g1>「保存」</g1>を押す')).toBe(
      'まず<strong>「保存」</strong>を押す',
    );
  });
});

test.each([
  ['a.json', '{"a": "b",\n"c" "d"}', /a.json:2: not valid JSON: colon expected/],
  ['a.yml', 'a: b\nc: "d\n', /a.yml:\d: not valid YAML/],
  ['a.yml', 'fr:\n  a: b\n', /a.yml:1: .* from fr, not from en/],
  ['a.strings', '"a" = "b"\n"c" = "d";', /a.strings:1: .* expected a semicolon/],
  ['a.properties', 'a=b\nc=C:\\users', /a.properties:2: .* four hexadecimal digits/],
  ['a.ftl', 'a = b\nc = { d\n', /a.ftl:\d: not valid Fluent/],
  ['a.vtt', 'WEBVTT\n\n00:01,000 --> 00:02,000\na', /a.vtt:3: expected a timing/],
  ['a.ts', '<TS language="fr"><context/></TS>', /to fr, not to de/],
  ['a.json', `{"a":${'['.repeat(9999)}`, /nested deeper/],
  ['a.html', '<b>'.repeat(9999), /nested deeper/],
  ['a.ftl', `a = ${'{'.repeat(9999)}`, /nested deeper/],
  ['a.md', `${'*'.repeat(9999)}a${'*'.repeat(9999)}`, /nested deeper/],
  ['a.md', `${'>'.repeat(300)} a`, /nested deeper/],
])('a faulty %s is refused: %#', (name, text, message) => expect(open(name, text)).rejects.toThrow(message));
