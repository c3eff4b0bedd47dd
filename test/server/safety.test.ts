import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { beforeAll, expect, it, vi } from 'vitest';
import { demoData } from '../support/demo-project.js';
import { genrewise } from '../support/index.js';
import { freshProject, SENTENCE, type Served, serve, TRANSLATION } from './support.js';

const ASK = { q: SENTENCE, source: 'de', target: 'en' };
const LONG = {
  ...ASK,
  q: readFileSync(demoData('train.de'), 'utf8').slice(0, 15_000).trim().replaceAll('.', ' heute.'),
};
let server: Served;
beforeAll(async () => {
  server = await serve(['serve', freshProject()]);
});

/** A request whose body is yet to be sent. */
function begin({ url }: Served, path: string, headers = {}) {
  const sent = request(url + path, {
    method: 'POST',
    agent: false,
    headers: { 'Content-Type': 'application/json', ...headers },
  });
  sent.flushHeaders();
  return { sent, status: once(sent, 'response').then(([response]) => response.resume().statusCode) };
}

it('needs a key on any address but loopback', () => {
  const { status, stderr } = genrewise(['serve', freshProject(), '--host', '0.0.0.0']);
  expect([server.url, status, stderr]).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    2,
    expect.stringContaining('GENREWISE_KEY'),
  ]);
});

it('takes the key where each protocol puts it, and logs neither it nor the text', async () => {
  const keyed = await serve(['serve', freshProject()], { GENREWISE_KEY: 'sesame' });
  const deepl = { text: [SENTENCE], target_lang: 'EN' };
  const replies = await Promise.all([
    keyed.post('/translate', { ...ASK, api_key: 'sesame' }),
    keyed.post('/v2/translate', deepl, { Authorization: 'DeepL-Auth-Key sesame' }),
    keyed.post('/api/projects', {}, { Authorization: 'Bearer sesame' }),
    keyed.post('/translate', ASK),
    keyed.post('/suggest', { ...ASK, s: 'x', api_key: 'barley' }),
    keyed.post('/v2/translate', deepl),
    fetch(`${keyed.url}/v2/glossaries`),
    fetch(`${keyed.url}/health`),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 400, 403, 403, 403, 200]);
  expect(keyed.log()).not.toMatch(/sesame|barley|Gericht/);
});

it.each([
  { Origin: 'https://elsewhere.example' },
  { Origin: 'null' },
  { Origin: 'http://127.0.0.1:1' },
  { 'Sec-Fetch-Site': 'cross-site' },
  { Host: 'rebound.example' },
  { Host: '127.0.0.1.rebound.example', Origin: 'http://127.0.0.1.rebound.example' },
])('is not taught by a request with %j', async (headers) => {
  const { sent, status } = begin(server, '/suggest', headers);
  sent.end(JSON.stringify({ ...ASK, s: 'Wrong.' }));
  expect(await status).toBe(403);
  expect((await server.post('/translate', ASK)).body.translatedText).toBe(TRANSLATION);
});

it('refuses a large body, whether or not its length is stated', async () => {
  const stated = begin(server, '/translate', { 'Content-Length': 2 ** 20 + 1 });
  const chunked = begin(server, '/translate');
  chunked.sent.on('error', () => {}).end(' '.repeat(2 ** 20 + 1));
  expect([await stated.status, await chunked.status]).toEqual([413, 413]);
  stated.sent.on('error', () => {}).destroy();
});

it('answers 429 to one upload too many, and still translates text', async () => {
  const waiting = Array.from({ length: 9 }, () => begin(server, '/api/check', { 'Content-Length': 2 }));
  expect(await Promise.race(waiting.map(({ status }) => status))).toBe(429);
  expect((await server.post('/translate', ASK)).status).toBe(200);
  for (const { sent } of waiting) sent.on('error', () => {}).end('{}');
  await Promise.all(waiting.map(({ status }) => status));
  expect((await server.post('/api/check', {})).status).toBe(400);
});

it('answers a sentence during a long document, and finishes that on SIGTERM', async () => {
  const own = await serve(['serve', freshProject(), '--threads', '1']);
  const used = async () => (await own.post('/v2/usage', {})).body.character_count;
  const long = own.post('/translate', LONG);
  await vi.waitFor(async () => expect(await used()).toBeGreaterThan(0), 60_000);
  expect((await Promise.race([long, own.post('/translate', ASK)])).body.translatedText).toBe(TRANSLATION);
  const stopped = own.stop('SIGTERM');
  expect((await long).body.translatedText.split('\n')).toHaveLength(LONG.q.split('\n').length);
  expect(await stopped).toBe(0);
});

it('loses no acknowledged correction when it is killed', async () => {
  const project = freshProject();
  const first = await serve(['serve', project]);
  const acknowledged: number[] = [];
  const teach = async (n: number) => {
    await first.post('/suggest', { ...ASK, q: `Fach ${n} ist leer.`, s: `Tray ${n} is empty.` });
    if (acknowledged.push(n) === 10) await first.stop('SIGKILL');
  };
  await Promise.allSettled(Array.from({ length: 40 }, (_, n) => teach(n)));
  const texts = acknowledged.map((n) => `Fach ${n} ist leer.`);
  const { translations } = (await (await serve(['serve', project])).post('/api/translate', { texts })).body;
  expect(translations.map(({ segments }) => segments[0].origin)).toEqual(texts.map(() => 'memory'));
});
