import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { openModelFiles } from '../../../src/models/neural/files.js';
import { folderWith } from '../../support/index.js';

const [OLD, NEW] = ['a', 'b'].map((digit) => digit.repeat(40));
let isCutShort = false;
const requests: string[] = [];

const hub = createServer(({ url = '', headers }, reply) => {
  requests.push(`${url} ${headers.authorization}`);
  const revision = /^\/api\/models\/team\/model\/revision\/(\w+)$/.exec(url)?.[1];
  const commit = /^\/team\/model\/resolve\/(\w+)\/config\.json$/.exec(url)?.[1];
  if (revision)
    reply.end(JSON.stringify({ sha: revision === 'main' ? NEW : revision, siblings: [{ rfilename: 'config.json' }] }));
  else if (commit && isCutShort) reply.writeHead(200, { 'content-length': 99 }).write('half', () => reply.destroy());
  else reply.writeHead(commit ? 200 : 404).end(commit);
});
await new Promise<void>((listening) => hub.listen(0, '127.0.0.1', listening));
afterAll(() => void hub.close());

beforeEach(() => {
  requests.length = 0;
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
  vi.stubEnv('HF_HUB_CACHE', folderWith()());
  vi.stubEnv('HF_HUB_OFFLINE', '');
  vi.stubEnv('HF_TOKEN', 'made-up');
});

async function configOf(name: string) {
  const { pinned, pathOf } = await openModelFiles(name, {});
  return [pinned, readFileSync(await pathOf('config.json'), 'utf8')];
}

test('downloads a file once, and then needs no network by either name', async () => {
  expect(await configOf('team/model')).toEqual([`team/model@${NEW}`, NEW]);
  expect(requests[1]).toBe(`/team/model/resolve/${NEW}/config.json Bearer made-up`);
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  expect(await configOf(`team/model@${NEW}`)).toEqual(await configOf('team/model'));
  await expect(configOf(`team/model@${OLD}`)).rejects.toThrow('HF_HUB_OFFLINE is set');
  expect(requests).toHaveLength(2);
});

test('a pinned name gives its own commit', async () => {
  expect(await configOf(`team/model@${OLD}`)).toEqual([`team/model@${OLD}`, OLD]);
});

test('a download that breaks off is not kept', async () => {
  isCutShort = true;
  await expect(configOf('team/model')).rejects.toThrow('cannot be loaded from the Hugging Face hub');
  isCutShort = false;
  expect((await configOf('team/model'))[1]).toBe(NEW);
});

test('a wrong name says so', async () => {
  await expect(configOf('team/modle')).rejects.toThrow(/^team\/modle: .*status 404; check the name/);
  await expect(configOf('./absent')).rejects.toThrow('no such folder');
});
