import { expect, test } from 'vitest';
import { collect } from '../../src/core/read.js';
import { readDocuments, readGlossary, readSegments } from '../../src/formats/index.js';
import { openTranslatable } from '../../src/formats/translatable.js';
import { folderWith } from '../support/index.js';
import { DE_EN, fileWith, pairsIn, textsIn } from './support.js';

test('TMX may have a document type, the old lang attribute, notes and native codes', async () => {
  const tmx = `<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx11.dtd"><tmx version="1.1"><header srclang="DE"/><body>
<tu tuid="7"><note>checked</note><prop type="client">Acme</prop>
<tuv lang="DE"><seg><bpt i="1">{\\b </bpt>Leise<ept i="1">}</ept> <hi>bitte</hi></seg></tuv>
<tuv lang="EN"><seg><it pos="begin">&lt;i></it>Quiet please<ph>&lt;br></ph></seg></tuv></tu></body></tmx>`;
  expect(await textsIn(fileWith('old.tmx', tmx))).toEqual([['Leise bitte', 'Quiet please']]);
});

test('IWSLT files pair by talk, keep its genre, and leave out its metadata', async () => {
  const talk = (set: string, text: string) => `<?xml version="1.0" encoding="UTF-8"?>\n<mteval>
<${set} setid="dev" srclang="german"><doc docid="12" genre="lectures">
<title>Bees</title><description>About bees</description><talkid>12</talkid>
<seg id="1"> ${text} </seg>\n</doc></${set}></mteval>`;
  const path = folderWith({
    'dev.de.xml': talk('srcset', 'Bienen tanzen.'),
    'dev.en.xml': talk('refset', 'Bees dance.'),
  });
  expect(await textsIn(path('dev.de.xml'))).toEqual([['Bienen tanzen.', 'Bees dance.']]);
  expect(await collect(readDocuments([path('dev.en.xml')]))).toMatchObject([
    { genre: 'lectures', text: 'Bees dance.' },
  ]);
});

test('subtitles in a Windows code page ask for --encoding, and are read with it', async () => {
  const path = fileWith('film.srt', Buffer.from('1\r\n00:00:01,000 --> 00:00:02,000\r\nSchöne Grüße\r\n', 'latin1'));
  await expect(readSegments(path, { side: 'source' })).rejects.toThrow(/:3: .*--encoding/);
  expect((await readSegments(path, { side: 'source', encoding: 'windows-1252' })).lines).toEqual(['Schöne Grüße']);
});

test('a word list named for its languages reads in either direction', async () => {
  const path = fileWith('words.en-de.tsv', 'bee\tBiene\n');
  expect(await readGlossary(path, { from: 'en', to: 'de' })).toEqual([{ source: 'bee', target: 'Biene' }]);
  expect(await readGlossary(path, DE_EN)).toEqual([{ source: 'Biene', target: 'bee' }]);
});

test.each([
  ['phrase-table.txt', 'Biene ||| bee ||| 0.5 0.5 ||| 0-0\n', /more than one/],
  ['test.nbest', '0 ||| bee ||| F0= -1 ||| -1\n', /more than one/],
  ['lm.arpa', '\\data\\\nngram 1=2\n\n\\1-grams:\n-1\t<s>\t-0.5\n-1\t</s>\t0\n\n\\end\\\n', /not a corpus/],
  ['moses.ini', '[feature]\nWordPenalty\n', /not supported/],
  ['train.align', '0-0 1-1\n0-1\n', /not a corpus/],
])('%s is refused as a corpus', async (name, text, message) => {
  await expect(pairsIn(fileWith(name, text))).rejects.toThrow(message);
});

test.each([
  [
    'done.po',
    `# A comment\r\nmsgid ""\r\nmsgstr "Language: en\\nContent-Type: text/plain; charset=UTF-8\\n"\r
"Plural-Forms: nplurals=2; plural=n != 1;\\n"\r\n\r\n#: hive.c:4\r
msgid "Biene"\r\nmsgid_plural "Bienen"\r\nmsgstr[0] ""\r\n"Bee"\r\nmsgstr[1] "Bees"\r\n`,
  ],
  [
    'done.xlf',
    `<xliff version='1.2'><!-- by hand --><file source-language='de' target-language='en'><body>
<trans-unit  id='1'><source>Biene&#33;<x id='1' /></source><target>Bee&#x21;<x id='1' /></target></trans-unit>
</body></file></xliff>`,
  ],
])('%s is finished, so it comes back byte for byte', async (name, text) => {
  expect((await openTranslatable(fileWith(name, text), DE_EN)).render([])).toBe(text);
});

test('the open segments in nested XLIFF 2.0 groups gain targets, once', async () => {
  const xliff = `<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="de" trgLang="en"><file id="f">
<group id="a"><group id="b"><unit id="1"><notes><note>short</note></notes><segment><source>Biene</source></segment>
<ignorable><source> </source></ignorable><segment><source>Honig</source><target>Honey</target></segment></unit></group>
<unit id="2"><segment><source>Wabe</source></segment></unit></group></file></xliff>`;
  const file = await openTranslatable(fileWith('open.xlf', xliff), DE_EN);
  const done = file.render([{ content: ['Bee'] }, { content: ['Comb'] }]);
  expect(file.segments).toHaveLength(2);
  expect(done.match(/(?<=<target>)\w+/g)).toEqual(['Bee', 'Honey', 'Comb']);
  expect((await openTranslatable(fileWith('done.xlf', done), DE_EN)).segments).toEqual([]);
});
