import { expect, test } from 'vitest';
import { checkDelivery } from '../../src/quality/check/check.js';
import { folderWith } from '../support/index.js';
import { openToTranslate as open } from './support.js';

/** Cues follow each other closely, except that `''` is a pause. */
const srt = (...cues: string[]) =>
  cues
    .map((text, at) => text && `${at + 1}\n00:00:${10 + 3 * at},000 --> 00:00:${12 + 3 * at},900\n${text}\n\n`)
    .join('');

test('a sentence is translated whole, and dealt back over its cues', async () => {
  const { texts, render } = await open('a.srt', srt('<i>When we got there,</i>', 'the <b>shop had', 'closed.', 'Why?'));
  expect(texts).toEqual(['When we got there, the <x1/>shop had closed.', 'Why?']);
  expect(render('Als wir ankamen, war der <x1/>Laden schon zu.', 'Warum?')).toBe(
    srt('<i>Als wir ankamen,</i>', 'war der <b>Laden', 'schon zu.', 'Warum?'),
  );
});

test.each([
  [['I asked the', 'Queen.'], ['I asked the Queen.']],
  [['I would...', '...never do it.'], ['I would never do it.']],
  [
    ['- Hi.\n- I want', 'to go.'],
    ['Hi.', 'I want to go.'],
  ],
  [
    ['London, 1920', 'Come in.'],
    ['London, 1920', 'Come in.'],
  ],
  [
    ['I want', '- no.'],
    ['I want', 'no.'],
  ],
  [
    ['I want', '', 'to go.'],
    ['I want', 'to go.'],
  ],
  [
    ['♪ la la ♪', '♪ and on ♪'],
    ['la la', 'and on'],
  ],
  [['Note: it\nis late.'], ['Note: it is late.']],
  [['Ann: Go.\nBo: No.'], ['Go.', 'No.']],
  [['-5 degrees.'], ['-5 degrees.']],
])('%j is read as %j', async (cues, sentences) => {
  expect((await open('a.srt', srt(...cues))).texts).toEqual(sentences);
});

test('dashes, names and styling stay around the words', async () => {
  const file = (a: string, b: string, c: string) => srt(`{\\an8}<i>- ${a}\n-${b}</i>`, `DR. NO: ${c}`);
  const { texts, render } = await open('a.srt', file('Yes?', 'No.', '<b>Go</b> now.'));
  expect(texts).toEqual(['Yes?', 'No.', '<g1>Go</g1> now.']);
  expect(render('Ja?', 'Nein.', 'Nun <g1>geh</g1>.')).toBe(file('Ja?', 'Nein.', 'Nun <b>geh</b>.'));
});

test('styling in braces brings no spaces of its own', async () => {
  const { render } = await open('a.srt', srt('A {\\b1}red{\\b0} and {\\fs20}big car.'));
  expect(render('Ein <g1> rotes </g1> und <x1/> großes Auto.')).toBe(
    srt('Ein {\\b1}rotes{\\b0} und {\\fs20}großes Auto.'),
  );
});

test('a style that is cut is closed and opened again', async () => {
  const { render } = await open('a.srt', srt('It is <i>far</i> too', 'late for that.'));
  expect(render('Es ist <g1>viel viel zu</g1> spät da.')).toBe(srt('Es ist <i>viel</i>', '<i>viel zu</i> spät da.'));
});

test('no cue is left empty, also in a script without spaces', async () => {
  const { render } = await open('a.srt', srt('Thank you', 'very much.'));
  expect(render('Danke.')).toBe(srt('Danke.', 'Danke.'));
  expect(render('本当に、ありがとう。')).toBe(srt('本当に、', 'ありがとう。'));
});

test('a line that outgrows the screen is broken in two', async () => {
  const { render } = await open('a.srt', srt('Mind the speed limit.'));
  expect(render('Bitte beachten Sie hier die geltende Beschränkung.')).toBe(
    srt('Bitte beachten Sie hier\ndie geltende Beschränkung.'),
  );
});

test('WebVTT keeps its notes, styles, names, settings and voices', async () => {
  const file = (language: string, a: string, b: string) =>
    `WEBVTT - Film\nLanguage: ${language}\n\nSTYLE\n::cue { color: red }\n\nNOTE Keep\nthis\n\nintro\n00:01.000 --> 00:02.000 line:0\n<v Ann>${a}\n<v.loud Bo>${b}</v>\n`;
  const { texts, render } = await open('a.vtt', file('en', 'Tom &amp; <c.red>me</c>.', 'Go.'));
  expect(texts).toEqual(['Tom & <g1>me</g1>.', 'Go.']);
  expect(render('<g1>Ich</g1> & Tom.', 'Los --> <b')).toBe(file('de', '<c.red>Ich</c> &amp; Tom.', 'Los --&gt; &lt;b'));
});

test('a delivery is checked by sentences, and for its reading speed', async () => {
  const path = folderWith({
    'en.srt': srt('I do not want', 'the 3 books.', 'Mind the gap between the train and the platform.'),
    'de.srt': srt(
      'Ich will die 3',
      'Bücher nicht.',
      'Achten Sie bitte auf den Spalt zwischen dem Zug und dem Bahnsteig.',
    ),
  });
  const { findings } = await checkDelivery(path('en.srt'), path('de.srt'), { from: 'en', to: 'de' });
  expect(findings.map(({ kind, line }) => [kind, line])).toEqual([['reading-speed', 3]]);
});

test('lines may end with CR alone', async () => {
  expect((await open('a.vtt', 'WEBVTT\r\r00:01.000 --> 00:02.000\rGo.\r')).texts).toEqual(['Go.']);
});
