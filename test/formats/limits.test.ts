import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { collect } from '../../src/core/read.js';
import { readDocuments } from '../../src/formats/documents.js';
import { readGlossary } from '../../src/formats/glossary.js';
import { readSegments } from '../../src/formats/marks.js';
import { openTranslatable } from '../../src/formats/translatable.js';
import { folderWith } from '../support/index.js';
import { DE_EN, fileWith, pairsIn, tmxWith } from './support.js';

/** Joined gzip members: a small file that unzips to `megabytes` of `filler`. */
function zipped(start: string, filler: string, megabytes: number) {
  const member = gzipSync(filler.repeat(2 ** 20 / filler.length));
  return Buffer.concat([gzipSync(start), ...new Array(megabytes).fill(member)]);
}

describe('limits', () => {
  test('entities are neither expanded nor fetched', async () => {
    const path = folderWith({ 'other.txt': 'outside' });
    for (const declaration of ['"inside"', `SYSTEM "${path('other.txt')}"`]) {
      const text = tmxWith({ de: '&e;', en: 'b' }).replace('<tmx', `<!DOCTYPE tmx [<!ENTITY e ${declaration}>]><tmx`);
      await expect(pairsIn(fileWith('a.tmx', text))).rejects.toThrow(/a.tmx:3: .*unknown entity/);
    }
  });

  test.each([
    ['a.tmx', `<tmx>${'<hi>'.repeat(300)}`],
    ['a.sgm', `<srcset>${'<p>'.repeat(300)}`],
    ['a.jsonl', `{"text":${'['.repeat(300)}`],
  ])('deep nesting in %s is refused', async (name, text) => {
    await expect(pairsIn(fileWith(name, text))).rejects.toThrow(/nested deeper than the limit of 200/);
  });

  const line = `${'a'.repeat(1023)}\n`;
  test.each([
    ['a.txt.gz', '', line],
    ['a.jsonl.gz', '', 'a'],
    ['a.tmx.gz', '<tmx><tu><seg>', line],
    ['a.sgm.gz', '<srcset>', line],
    ['a.po.gz', '', `#${line.slice(1)}`],
    ['a.srt.gz', '1\n00:00:01,000 --> 00:00:02,000\n', line],
    ['a.csv.gz', 'id,text\n1,', ','],
  ])('%s that unzips to an endless record is refused', async (name, start, filler) => {
    const path = fileWith(name, zipped(start, filler, 2000));
    await expect(collect(readDocuments([path]))).rejects.toThrow(/longer than/);
  });

  test('a row of too many cells is refused', async () => {
    await expect(pairsIn(fileWith('a.csv', `de,en\n"a",b${','.repeat(2 ** 20)}\n`))).rejects.toThrow(/columns/);
  });
});

const SEEDS: Record<string, string> = {
  'a.txt': 'a ||| b\nc ||| d\n',
  'a.tsv': 'Title\nde\ten\tdoc\n"a""b"\tc\td\n',
  'a.csv': 'source_language;target_language;source;target\nde;en;"a\nb";c\n',
  'a.jsonl': '{"id":1,"translation":{"de":"a\\"","en":"b"}}\n[{"text":"c","references":["d"]}]\n',
  'a.tmx': tmxWith({ de: 'a<ph>x</ph>', 'en-GB': '<hi>b</hi>&amp;' }),
  'a.tbx': '<tbx><conceptEntry><langSec xml:lang="de"><termSec><term>a</term></termSec></langSec></conceptEntry></tbx>',
  'a.xlf':
    '<xliff><file source-language="de"><trans-unit><source>a<g id="1">%s</g></source><seg-source><mrk mtype="seg">a</mrk></seg-source><target/></trans-unit></file></xliff>',
  'b.xlf':
    '<xliff srcLang="de"><file><unit><segment><source><cp hex="1"/>a<sc id="1"/>b<ec startRef="1"/></source></segment></unit></file></xliff>',
  'a.xml':
    '<dataset><doc id="1"><src lang="de"><seg id="1">a</seg></src><ref lang="en"><seg id="1">b</seg></ref></doc></dataset>',
  'a.sgm': '<refset trglang="de"><doc docid="1"><seg id="1">a & <b>c</b></seg><seg/></doc></refset>',
  'a.po':
    'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n>1?1:0);\\n"\n\n#, fuzzy\nmsgctxt "c"\nmsgid "a\\n"\nmsgid_plural "%d"\nmsgstr[0] "b"\nmsgstr[1] ""\n#~ msgid "x"\n',
  'a.srt': '1\n00:00:01,000 --> 00:00:02,000\n<i>a\n- b</i>\n\n2\n00:00:03,000 --> 00:00:04,000\nc',
};
const INSERTS = [
  ...'"\'\\<>&/{}[](),;:|#-_ \t\n\r\0é\u2028\uFEFF9',
  '',
  '__proto__',
  'constructor',
  'null',
  'msgstr ""\n',
  '\n\n',
];
const edits = fc.array(fc.tuple(fc.nat(999), fc.nat(6), fc.constantFrom(...INSERTS)), { minLength: 1, maxLength: 3 });

test.each(Object.entries(SEEDS))('a damaged %s gives a result or an InputError', async (name, seed) => {
  const translate = async (path: string) => {
    const file = await openTranslatable(path, DE_EN);
    file?.render(file.segments.map(({ content }) => ({ content })));
  };
  const readers = [
    pairsIn,
    readSegments,
    translate,
    (path) => readGlossary(path, DE_EN),
    (path) => collect(readDocuments([path])),
  ];
  const property = fc.asyncProperty(edits, async (changes) => {
    let text = seed;
    for (const [place, removed, inserted] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + (removed > 3 ? 0 : removed));
    }
    const path = fileWith(name, text);
    for (const read of readers) await read(path).catch((error) => expect(error, text).toBeInstanceOf(InputError));
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60), unbiased: true });
});
