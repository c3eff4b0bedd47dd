import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collect } from '../../src/core/read.js';
import { readDocuments } from '../../src/formats/documents.js';
import { readGlossary } from '../../src/formats/glossary.js';
import { readSegments } from '../../src/formats/marks.js';
import { describeWithData, sharedData } from '../support/index.js';
import { pairsIn } from './support.js';

const sample = (name: string) => sharedData('formats', name);

/** Counts in the raw bytes, with no parser; dropping NUL is enough to see ASCII in UTF-16. */
const occurrences = (name: string, pattern: RegExp) =>
  readFileSync(sample(name), 'latin1').replaceAll('\0', '').match(pattern)?.length;

describeWithData('files from other tools', () => {
  test.each([
    ['pontoon.en-fo.tmx', 'en', 'fo', /<tu[ >]/g],
    ['utf8-bom.tmx', 'en-US', 'en-GB', /<tu[ >]/g],
    ['utf16le.tmx', 'en-GB', 'en-US', /<tu[ >]/g],
    ['utf16le-inline.tmx', 'fr', 'en', /<tu[ >]/g],
    ['multilingual.tmx', 'en-GB', 'sr', /<tu[ >]/g],
    ['omegat.en-ca.tmx', 'en', 'ca', /<tu[ >]/g],
    ['simple-1.2.xliff', 'en', 'de', /<trans-unit/g],
    ['tags-1.2.xlf', 'de', 'en', /<trans-unit/g],
    ['simple-2.0.xliff', 'en', 'de', /<segment/g],
    ['rich-2.0.xlf', 'en', 'fr', /<target/g],
    ['nautilus.de.po', 'en', 'de', /^msgid(_plural)? (?!""\nmsgstr)/gm],
    ['newstest2019-ende-src.en.sgm', 'en', 'de', /<seg /g],
    ['IWSLT17.TED.dev2010.en-de.de.xml', 'de', 'en', /<seg /g],
    ['wmt-multiref.xml', 'en', 'ha', /<seg (?=(?:(?!<src)[\s\S])*?<\/src>)/g],
    ['wmttest2022.de-fr.xml', 'de', 'fr', /<seg (?=(?:(?!<src)[\s\S])*?<\/src>)/g],
    ['marian-bitext.tsv', 'de', 'en', /\t/g],
    ['wmtchat.en-de.csv', 'de', 'en', /^(de,en|en,de),/gm],
    ['hf-translation.en-ro.jsonl', 'ro', 'en', /"translation"/g],
    ['enfr.src-tgt', 'en', 'fr', /\|\|\|/g],
    ['dictionary.en-de.tsv', 'en', 'de', /\t/g],
  ])('%s has as many pairs as its bytes show', async (name, from, to, pattern) => {
    expect((await pairsIn(sample(name), { from, to })).length).toBe(occurrences(name, pattern));
  });

  test.each([
    ['utf8-bom.srt', /-->/g],
    ['utf16le.srt', /-->/g],
    ['cp1252.srt', /-->/g],
    ['rich-2.0.xlf', /<segment/g],
    ['nautilus.ar.po', /(?<!^msgid ""\n)^msgstr/gm],
  ])('%s has as many segments as its bytes show', async (name, pattern) => {
    const encoding = name === 'cp1252.srt' ? 'windows-1252' : undefined;
    expect((await readSegments(sample(name), { side: 'source', encoding })).lines.length).toBe(
      occurrences(name, pattern),
    );
  });

  test.each([
    ['newstest2019-ende-ref.de.sgm', 'news'],
    ['IWSLT17.TED.dev2010.en-de.en.xml', 'lectures'],
    ['wmttest2022.de-fr.xml', 'conversation'],
  ])('%s keeps its documents and labels', async (name, genre) => {
    const documents = await collect(readDocuments([sample(name)]));
    expect([documents.length, documents[0].genre]).toEqual([occurrences(name, /<doc /g), genre]);
  });

  test('every segment of the set with two references has both', async () => {
    const pairs = await pairsIn(sample('wmt-multiref.xml'), { from: 'en', to: 'ha' });
    expect(pairs.flatMap(({ source, target, references = [] }) => [source, target, ...references])).toHaveLength(177);
  });

  test('the dictionary reads in either direction', async () => {
    const read = (from: string, to: string) => readGlossary(sample('dictionary.en-de.tsv'), { from, to });
    const [forward, backward] = [await read('en', 'de'), await read('de', 'en')];
    expect(forward[0]).toEqual({ source: 'of', target: 'von' });
    expect(backward).toEqual(forward.map(({ source, target }) => ({ source: target, target: source })));
  });

  test.each([
    ['cp1252.srt', /:7: .*--encoding/],
    ['phrase-table.es-en.txt', /more than one/],
    ['marian.nbest', /more than one/],
    ['kenlm-test.arpa', /columns/],
    ['irstlm.en.3g.arpa', /columns/],
    ['moses.ini', /not supported/],
    ['enfr.gold', /not a corpus/],
    ['lex.f2e', /not a corpus/],
  ])('%s is refused as a corpus', async (name, message) => {
    await expect(pairsIn(sample(name))).rejects.toThrow(message);
  });
});
