import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import type { Message } from '../../../src/backends/chat/client.js';

export interface Asked {
  path?: string;
  authorization?: string;
  messages: Message[];
  max_tokens: number;
  text: string;
  glossary?: { source: string; target: string }[];
}
export type Script = (response: ServerResponse, asked: Asked) => unknown;

const WORDS: Record<string, string> = { Das: 'The', Gericht: 'court', entscheidet: 'decides', heute: 'today' };

export const says =
  (content: string | null, finish_reason: string | null = 'stop'): Script =>
  (response) =>
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason }] }));

export const fails =
  (status: number, headers = {}, message = 'no'): Script =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify({ error: { message, code: null } }));

/** Word by word, and deaf to the glossary. */
export const translates: Script = (response, asked) =>
  says(JSON.stringify({ translation: asked.text.replace(/\p{L}+/gu, (word) => WORDS[word] ?? word) }))(response, asked);

/** A server on loopback that plays its `script` and then translates. */
export async function mockChatServer() {
  const [asked, script] = [[] as Asked[], [] as Script[]];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Asked;
    const last = JSON.parse(body.messages[body.messages.length - 1].content);
    asked.push({ ...body, ...last, path: request.url, authorization: request.headers.authorization });
    (script.shift() ?? translates)(response, asked[asked.length - 1]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  afterAll(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, script, close };
}
