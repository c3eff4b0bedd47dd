import { readFileSync } from 'node:fs';
import { DeepLClient, GlossaryEntries } from 'deepl-node';
import { beforeAll, describe, expect, it } from 'vitest';
import { folderWith } from '../support/index.js';
import { fileOf, freshProject, SENTENCE, type Served, serve, TRANSLATION } from './support.js';

let project: string;
let server: Served;
beforeAll(async () => {
  project = freshProject();
  server = await serve(['serve', project]);
});

const PO = `msgid "${SENTENCE}"\nmsgstr ""\n`;
const DE_EN = { source: 'de', target: 'en' };

describe('LibreTranslate', () => {
  const translate = async (fields: object) => (await server.post('/translate', { ...DE_EN, ...fields })).body;

  it('lists languages, and detects one', async () => {
    expect(await (await fetch(`${server.url}/languages`)).json()).toContainEqual({
      code: 'de',
      name: 'German',
      targets: ['en'],
    });
    expect((await server.post('/detect', { q: SENTENCE })).body).toMatchObject([{ language: 'de' }]);
  });

  it('answers a string with a string, and a list with lists', async () => {
    const form = new URLSearchParams({ q: SENTENCE, source: 'DE', target: 'en' });
    expect((await server.post('/translate', form)).body).toEqual({ translatedText: TRANSLATION });
    expect(await translate({ q: [SENTENCE, ''], source: 'auto', alternatives: 1 })).toMatchObject({
      translatedText: [TRANSLATION, ''],
      detectedLanguage: [{ language: 'de' }, { confidence: 0 }],
      alternatives: [expect.any(Array), []],
    });
  });

  it("keeps line breaks, outer spaces, Weblate's placeholders and HTML", async () => {
    expect((await translate({ q: ` ${SENTENCE}\n\n${SENTENCE}\n` })).translatedText).toBe(
      ` ${TRANSLATION}\n\n${TRANSLATION}\n`,
    );
    expect((await translate({ q: 'Speichern Sie [X14X] im Ordner.' })).translatedText).toMatch(
      /^Save .*\[X14X\] in the folder\.$/,
    );
    expect((await translate({ q: `<p class="Gericht">${SENTENCE}</p>`, format: 'html' })).translatedText).toBe(
      `<p class="Gericht">${TRANSLATION}</p>`,
    );
  });

  it("passes Weblate's set-up, and refuses other text in a direction that it lacks", async () => {
    expect(await translate({ q: ['test'], source: 'en', target: 'de' })).toEqual({ translatedText: ['test'] });
    expect(await server.post('/translate', { q: ['tests'], source: 'en', target: 'de' })).toEqual({
      status: 400,
      body: { error: 'this server translates de to en, not en to de' },
    });
  });

  it('translates a file, and names the line of a broken one', async () => {
    const upload = (text: string) => {
      const form = new FormData();
      form.set('file', new File([text], '../app.po'));
      for (const [name, value] of Object.entries(DE_EN)) form.set(name, value);
      return server.post('/translate_file', form);
    };
    expect(await (await fetch((await upload(PO)).body.translatedFileUrl)).text()).toContain(`msgstr "${TRANSLATION}"`);
    expect(await upload('msgid "a"\nmsgstr "b')).toEqual({
      status: 400,
      body: { error: expect.stringMatching(/^app\.po:2: /) },
    });
  });

  it('learns a suggestion at once', async () => {
    const [q, s] = ['Der Ordner ist leer.', 'This binder stands empty.'];
    expect((await server.post('/suggest', { q, s, ...DE_EN })).body).toEqual({ success: true });
    expect(await translate({ q })).toEqual({ translatedText: s });
  });
});

describe("DeepL's own client", () => {
  const clientOf = ({ url }: Served) => new DeepLClient('any', { serverUrl: url, proxy: false, maxRetries: 0 });
  const entries = (entries: Record<string, string>) => new GlossaryEntries({ entries });

  it('translates, lists languages and counts usage', async () => {
    const client = clientOf(server);
    const before = (await client.getUsage()).character?.count ?? 0;
    expect(await client.translateText([SENTENCE], null, 'en-US')).toMatchObject([
      { text: TRANSLATION, detectedSourceLang: 'de' },
    ]);
    expect((await client.getUsage()).character?.count).toBe(before + SENTENCE.length);
    expect((await client.getTargetLanguages()).map(({ code }) => code)).toContain('en-GB');
    await expect(client.translateText(SENTENCE, 'de', 'fr')).rejects.toThrow('not de to fr');
  });

  it('adapts to the context', async () => {
    const inContext = async (context: string) =>
      (await clientOf(server).translateText('Das Gericht', 'de', 'en-GB', { context })).text;
    expect(await inContext('Die Zwiebeln schneiden und mit Salz in der Pfanne braten.')).toMatch(/dish/);
    expect(await inContext('Der Minister sagte am Dienstag, die Regierung prüfe das Urteil.')).toMatch(/court/);
  });

  it('returns ignored tags byte for byte, and escapes text', async () => {
    const xml = async (text: string, options = {}) =>
      (await clientOf(server).translateText(text, 'de', 'en-US', { tagHandling: 'xml', ignoreTags: ['x'], ...options }))
        .text;
    expect(await xml('Speichern Sie <x id="7"></x> im Ordner &lt;3\n<x>Das Gericht</x>')).toMatch(
      /^Save .*<x id="7"><\/x> .*&lt; ?3\n<x>Das Gericht<\/x>$/,
    );
    expect(await xml(`${SENTENCE}<Part>${SENTENCE}</Part>`, { splittingTags: ['Part'] })).toBe(
      `${TRANSLATION}<Part>${TRANSLATION}</Part>`,
    );
  });

  it('enforces a glossary, which outlasts the server', async () => {
    const { glossaryId } = await clientOf(server).createGlossary('law', 'de', 'en', entries({ Gericht: 'tribunal' }));
    const client = clientOf(await serve(['serve', project]));
    expect((await client.translateText(SENTENCE, 'de', 'en-US', { glossary: glossaryId })).text).toContain('tribunal');
    expect((await client.getGlossaryEntries(glossaryId)).entries()).toEqual({ Gericht: 'tribunal' });
    await client.deleteGlossary(glossaryId);
    await expect(client.getGlossary(glossaryId)).rejects.toThrow('no such glossary');
  });

  it('merges and replaces the dictionaries of a multilingual glossary', async () => {
    const client = clientOf(server);
    const dictionary = (terms: Record<string, string>) => ({
      sourceLangCode: 'de',
      targetLangCode: 'en',
      entries: entries(terms),
    });
    const glossary = await client.createMultilingualGlossary('kitchen', [dictionary({ Gericht: 'meal', Topf: 'pot' })]);
    const stored = async () =>
      (await client.getMultilingualGlossaryDictionaryEntries(glossary, 'de', 'en')).entries.entries();
    await client.updateMultilingualGlossaryDictionary(glossary, dictionary({ Topf: 'pan' }));
    expect(await stored()).toEqual({ Gericht: 'meal', Topf: 'pan' });
    await client.replaceMultilingualGlossaryDictionary(glossary, dictionary({ Salz: 'salt' }));
    expect(await stored()).toEqual({ Salz: 'salt' });
  });

  it('translates a document', async () => {
    const path = folderWith({ 'in.md': `# ${SENTENCE}\n` });
    await clientOf(server).translateDocument(path('in.md'), path('out.md'), 'de', 'en-US');
    expect(readFileSync(path('out.md'), 'utf8')).toBe(`# ${TRANSLATION}\n`);
  });
});

describe('our own interface', () => {
  it('says where each translation came from', async () => {
    const pair = { source: 'Bitte warten Sie kurz.', target: 'Hang on a moment.' };
    await server.post('/api/learn', { pairs: [pair] });
    const { translations } = (await server.post('/api/translate', { texts: [pair.source, 'Das Gericht ist leer'] }))
      .body;
    expect(translations[0].segments).toEqual([
      { source: pair.source, text: pair.target, origin: 'memory', match: 1, confidence: 1, problems: [] },
    ]);
    expect(translations[1].segments[0].origin).not.toBe('memory');
  });

  it('checks and tags', async () => {
    const file = fileOf('a.po', 'msgid "Nehmen Sie 2 Eier."\nmsgstr "Take 3 eggs."\n');
    expect((await server.post('/api/check', { from: 'de', to: 'en', file })).body.findings).toMatchObject([
      { kind: 'header' },
      { kind: 'number', severity: 'error', line: 1 },
    ]);
    const recipe =
      'Preheat the oven. Mix the flour with the eggs and sugar, then stir in the milk and bake for 20 minutes.';
    expect((await server.post('/api/tag', { texts: [recipe] })).body.tags).toMatchObject([{ genre: 'instruction' }]);
  });

  it("writes an edit with the file's tags and escapes, and refuses one that breaks them", async () => {
    const file = fileOf('a.html', '<p>Speichern Sie <b>das Blatt</b>.</p>');
    const render = (text: string) => server.post('/api/file/render', { file, translations: { 0: text } });
    expect((await render('Save <b>A & B</b>.')).body.text).toBe('<p>Save <b>A &amp; B</b>.</p>');
    expect(await render('Save <b>it.')).toEqual({
      status: 400,
      body: { error: expect.stringMatching(/^segment 1: /) },
    });
  });

  it('describes what it accepts', async () => {
    const { paths } = await (await fetch(`${server.url}/api/openapi.json`)).json();
    expect(paths['/api/translate'].post.requestBody.content['application/json'].schema.required).toEqual(['texts']);
    expect(await server.post('/api/translate', { texts: [1] })).toEqual({
      status: 400,
      body: { error: expect.stringMatching(/^texts\.0: /) },
    });
  });
});
