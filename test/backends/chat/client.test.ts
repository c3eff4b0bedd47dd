import { afterEach, describe, expect, it, vi } from 'vitest';
import { ChatClient } from '../../../src/backends/chat/client.js';
import { chatEndpointOf } from '../../../src/backends/chat/endpoint.js';
import { silentReporter } from '../../../src/core/options.js';
import { fails, mockChatServer, says } from './support.js';

const waits = vi.hoisted(() => [] as number[]);
vi.mock('node:timers/promises', () => ({ setTimeout: async (time: number) => waits.push(time / 1000) }));

const [server, elsewhere, stopped] = [await mockChatServer(), await mockChatServer(), await mockChatServer()];
const { asked, script } = server;
const question = { messages: [{ role: 'user' as const, content: '{"text":"heute"}' }], maxTokens: 9 };
const clientOf = (options = {}) =>
  new ChatClient(chatEndpointOf({ endpoint: server.url, model: 'mock', ...options }), silentReporter);
const ask = async (options = {}) => clientOf(options).ask(question);
const messageOf = (work: Promise<unknown>) => work.then(String, (error) => error.message);

afterEach(() => {
  asked.length = script.length = waits.length = 0;
  vi.unstubAllEnvs();
});

describe('an endpoint', () => {
  it.each(['', '/', '/v1', '/v1/', '/v1/chat/completions'])('may end in "%s"', async (ending) => {
    await ask({ endpoint: server.url + ending });
    expect(asked).toMatchObject([{ path: '/v1/chat/completions', model: 'mock', temperature: 0, max_tokens: 9 }]);
  });

  it('is refused, and not repeated, if it could hold a secret', async () => {
    const { url } = server;
    for (const endpoint of [url.replace('//', '//me:s3cret@'), `${url}/v1?key=s3cret`, 'me:s3cret@localhost']) {
      expect(await messageOf(ask({ endpoint }))).toMatch(/^--endpoint (?!.*s3cret)/);
    }
    expect(asked).toEqual([]);
  });

  it('cannot pass the text on by a redirect', async () => {
    script.push(fails(307, { location: `${elsewhere.url}/v1/chat/completions` }));
    await expect(ask()).rejects.toThrow('no redirect is followed');
    expect(elsewhere.asked).toEqual([]);
  });
});

describe('the key', () => {
  it('comes from its own variable alone', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'other');
    await ask();
    vi.stubEnv('GENREWISE_CHAT_KEY', 's3cret\n');
    await ask();
    expect(asked.map(({ authorization }) => authorization)).toEqual([undefined, 'Bearer s3cret']);
  });

  it('is in no message', async () => {
    vi.stubEnv('GENREWISE_CHAT_KEY', 's3cret');
    script.push(fails(401, {}, 'bad key s3c***'), fails(404, {}, 's3cret has no such model'));
    expect(await messageOf(ask())).toMatch(/answered 401; is the right key in GENREWISE_CHAT_KEY\?$/);
    expect(await messageOf(ask())).toMatch(/answered 404: … has no such model$/);
    vi.stubEnv('GENREWISE_CHAT_KEY', 's3cret\nmore');
    expect(await messageOf(ask())).toBe('GENREWISE_CHAT_KEY holds a character that no header can carry');
  });
});

describe('a server in trouble', () => {
  it('is left alone for as long as it asks, or else ever longer', async () => {
    const date = new Date(Date.now() + 100_000).toUTCString();
    script.push(fails(503), fails(429), fails(429, { 'retry-after': '17' }), fails(503, { 'retry-after': date }));
    script.push(says('today', null));
    expect(await ask()).toEqual({ content: 'today', isCutOff: false });
    expect(waits).toEqual([1, 2, 17, expect.closeTo(97, -1)]);
  });

  it('is given up in the end, and at once if it asks for a long wait', async () => {
    script.push(...new Array(7).fill(fails(503)), fails(429, { 'retry-after': '3600' }));
    await expect(ask()).rejects.toThrow('answered 503, 7 times');
    await expect(ask()).rejects.toThrow('asks for a wait of 3600 s');
  });

  it('is asked again after silence or half a reply', async () => {
    script.push(
      (response) => response.write('{"choices"', () => response.destroy()),
      (response) => response.write('{"choices"'),
      () => {},
    );
    await expect(ask({ timeout: 1 })).rejects.toThrow('gave no reply in 1 s, 3 times');
    expect(asked).toHaveLength(3);
  });

  it('is named if it is down or of another kind', async () => {
    script.push((response) => response.end('<html>'));
    await expect(ask()).rejects.toThrow(`${server.url}/v1/chat/completions sent something other than`);
    stopped.close();
    await expect(ask({ endpoint: stopped.url })).rejects.toThrow('cannot be reached (ECONNREFUSED)');
  });

  it('does not hold up closing', async () => {
    const client = clientOf();
    script.push(() => client.close());
    await expect(client.ask(question)).rejects.toThrow();
    expect(asked).toHaveLength(1);
  });
});
