import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadModel, saveModel } from '../../src/core/model-file.js';
import { Vocabulary } from '../../src/core/vocabulary.js';
import { writeOutput } from '../../src/core/write.js';
import { folderWith, readLines } from '../support/index.js';

const linesOf = (content, name = 'text', options = {}) => readLines(folderWith({ [name]: content })(name), options);

describe('reading lines', () => {
  it.each([
    ['a\rb\n', ['a\rb']],
    ['a\r\nb', ['a', 'b']],
    ['a\u2029b\u2028c\u0085d\fe\n', ['a\u2029b\u2028c\u0085d\fe']],
    ['a\n\nb\n', ['a', '', 'b']],
    ['\uFEFFa\n', ['a']],
    ['', []],
    [Buffer.from([0xff, 0xfe, 0x61, 0, 0x0a, 0]), ['a']],
    [Buffer.from([0xfe, 0xff, 0, 0x61, 0, 0x0a]), ['a']],
  ])('reads %j', async (content, lines) => expect(await linesOf(content)).toEqual(lines));

  it('names the line of an invalid byte, and reads the file with its encoding', async () => {
    const bytes = Buffer.concat([Buffer.from('größer\n'.repeat(100_000)), Buffer.from('caf\xE9\n', 'latin1')]);
    await expect(linesOf(bytes)).rejects.toThrow(/text:100001: .*--encoding/);
    expect(await linesOf(Buffer.from([0x93, 0xe9]), 'text', { encoding: 'windows-1252' })).toEqual(['“é']);
  });

  it('reads joined gzip members and refuses a truncated one', async () => {
    expect(await linesOf(Buffer.concat([gzipSync('a\n'), gzipSync('b\n')]), 'text.gz')).toEqual(['a', 'b']);
    await expect(linesOf(gzipSync('a b c d e f\n').subarray(0, -10), 'text.gz')).rejects.toThrow(/truncated/);
  });
});

it('leaves the old file whole when writing fails', async () => {
  const path = folderWith({ out: 'old' });
  function* failing() {
    yield 'new';
    throw new Error('stopped');
  }
  await expect(writeOutput(path('out'), failing())).rejects.toThrow('stopped');
  expect(readFileSync(path('out'), 'utf8')).toBe('old');
  expect(readdirSync(path())).toEqual(['out']);
});

it('round-trips a model, and notices any damaged byte', async () => {
  const path = folderWith()('model');
  const format = { kind: 'example', version: 1 };
  const model = { name: 'x', parts: [{ ids: Int32Array.of(1, -2) }, { weights: Float32Array.of(0.5) }] };
  await saveModel(path, format, model);
  expect(loadModel(path, format)).toEqual(model);
  expect(() => loadModel(path, { ...format, version: 0 })).toThrow(/upgrade/);
  const bytes = readFileSync(path);
  for (let at = 0; at < bytes.length; at++) {
    writeFileSync(path, bytes.with(at, bytes[at] ^ 1));
    expect(() => loadModel(path, format)).toThrow(/damaged|not a genrewise model/);
  }
});

it('numbers words as a Map would, and leaves a snapshot untouched', () => {
  const property = fc.property(fc.array(fc.string({ unit: 'binary', maxLength: 2 }), { size: 'large' }), (words) => {
    const distinct = [...new Set(words)];
    const vocabulary = new Vocabulary();
    expect(words.map((word) => vocabulary.add(word))).toEqual(words.map((word) => distinct.indexOf(word)));
    const snapshot = vocabulary.toData();
    expect(new Vocabulary(snapshot).add('__proto__')).toBe(distinct.length);
    expect(new Vocabulary(snapshot).idOf('__proto__')).toBe(-1);
    expect(new Vocabulary(snapshot).words()).toEqual(distinct);
  });
  fc.assert(property, { seed: 1 });
});
