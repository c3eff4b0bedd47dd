import { parse as parseFluent } from '@fluent/syntax';
import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { ResourceFile } from '../../src/formats/resources/file.js';
import { RESOURCE_FORMATS } from '../../src/formats/resources/formats.js';
import { markdownTree } from '../../src/formats/resources/prose/markdown-writer.js';
import { compact, textOfContent } from '../../src/text/segments/segment.js';
import { openToTranslate } from './support.js';

const shapeOf = (value: unknown) => JSON.stringify(value, (_, each) => (typeof each === 'string' ? '' : each));
const typesIn = ({ type, children = [] }) => (type === 'text' ? [] : [type, ...children.flatMap(typesIn)]);
const timingsIn = (text: string) =>
  text.split('\n\n').map((block) => block.split('\n').filter((line) => line.includes('-->')));

/** A file name, a sample, and where another parser is at hand, the structure that it sees. */
const SAMPLES: Record<string, [string, string, ((text: string) => unknown)?]> = {
  messages: [
    'a.json',
    '{"a": "Caf\\u00e9 \\/", "b": {"n_one": "One", "n_other": "{{count}} more"}, "c": [1, "Go\\nOn"]}',
    (text) => shapeOf(JSON.parse(text)),
  ],
  yaml: [
    'a.yml',
    "a: Plain\n  text # c\nb: 'It''s'\nc: \"\\x41b\"\nd: |\n  Top\n\n  End\ne: >-\n  Long\n  line\nf: [Go, {g: On it}]\nh:\n- one: A cat\n  other: Cats\n",
    (text) => shapeOf(parseYaml(text, { version: '1.1' })),
  ],
  android: [
    'a.xml',
    '<resources><string name="a"> "It\'s"  <b>so</b> </string><string name="b"><![CDATA[Go]]></string><plurals name="p"><item quantity="one">One</item><item quantity="other">%d</item></plurals></resources>',
  ],
  strings: ['a.strings', '/* c */ "a" = "Caf\\U00e9";\r\nb = Word;\r\n"Alone";'],
  properties: ['a.properties', '# c\na = One \\\n  line\nb Caf\\u00E9\nc:Last'],
  fluent: [
    'a.ftl',
    'a = Hi {$b}\n  .c = Go\nd =\n    Top\n      End\ne = { $n ->\n  [one] One\n *[other] More\n}\n',
    (text) => parseFluent(text, {}).body.map((entry) => [entry.type, entry.attributes?.length]),
  ],
  html: [
    'a.html',
    '<title>A</title><p title=Hi>Go&#32;<b>on</b>\n  now<br>then</p><ul><li>One<li><a href=x>Two</a></ul>',
    (text) =>
      [...parseHTML(`<div>${text}</div>`).document.querySelectorAll('*')].map((each) => [
        each.tagName,
        each.getAttributeNames(),
      ]),
  ],
  markdown: [
    'a.md',
    '# Top #\n\nSetext\n---\n\n> Go\n> on  \n> now\n\n1. Use `ls` or [it](x) here\n\n| A | B |\n|-|-|\n| C | ![D](e) |\n',
    (text) => typesIn(markdownTree(text)),
  ],
  srt: [
    'a.srt',
    '1\n00:00:01,000 --> 00:00:02,000\n<i>We  go</i>\nhome\n\n2\n00:00:02,000 --> 00:00:03,000\nnow.\n- Yes.\n',
    timingsIn,
  ],
  vtt: [
    'a.vtt',
    'WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>We&#32;go\nhome\n\nb\n00:02.000 --> 00:03.000\nnow.\n',
    timingsIn,
  ],
};

const SIGNS = [
  ...'"\'\\<>&{}[]()#*_`~|=:;,.!?@%$+-/ é😀\u00a0\u2028',
  '-->',
  ']]>',
  '&amp;',
  '<b>',
  '*/',
  '1.',
  'no',
  '\\u',
  '---',
  ': ',
  ' #',
];
const hostile = (...more: string[]) =>
  fc
    .array(fc.constantFrom('a', ...SIGNS, ...more), { maxLength: 8 })
    .chain((signs) => fc.nat(signs.length).map((at) => signs.toSpliced(at, 0, 'x').join('').trim()));

async function parsed(format: string, text: string) {
  const file = new ResourceFile('sample', text, { from: 'en', to: 'de' });
  await (await RESOURCE_FORMATS[format].load())(file);
  return file;
}

describe.each(Object.entries(SAMPLES))('%s', (format, [name, sample, structureOf]) => {
  test.each(['\n', '\r\n'])('comes back unchanged from a backend that copies, with %j', async (lineEnd) => {
    const text = sample.replace(/\r?\n/g, lineEnd);
    const { texts, copy } = await openToTranslate(name, text);
    expect(texts.length).toBeGreaterThan(0);
    expect(copy()).toBe(text);
  });

  test('keeps its structure, and holds just what a hostile backend wrote', async () => {
    const file = await parsed(format, sample);
    const [isSubtitle, isProse] = [/srt|vtt/.test(format), /html|markdown/.test(format)];
    // Prose runs spaces together, and a block of YAML cannot hold a line separator.
    const plain = (content) => textOfContent(content).replace(isProse ? / +/g : /\u2028/g, ' ');
    const drafts = fc.infiniteStream(isSubtitle || isProse ? hostile() : hostile('\n', '\t', 'a\nb'));
    const holds = async (stream) => {
      const contents = file.messages.map(({ source }) =>
        compact(source.map((part) => (typeof part === 'string' ? stream.next().value : part))),
      );
      const result = file.render(new Map(file.messages.map((message, at) => [message, { content: contents[at] }])));
      expect(structureOf?.(result)).toEqual(structureOf?.(sample));
      const { messages } = await parsed(format, result);
      if (isSubtitle) return;
      expect(messages.map(({ key, source }) => [key, plain(source)])).toEqual(
        file.messages.map(({ key }, at) => [key, plain(contents[at])]),
      );
    };
    await fc.assert(fc.asyncProperty(drafts, holds), { seed: 1, numRuns: 60 });
  });
});
