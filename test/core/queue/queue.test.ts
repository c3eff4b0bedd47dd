import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { fetchModel, hashOfContext, offerModel } from '../../../src/core/queue/models.js';
import { openQueuePool } from '../../../src/core/queue/pool.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { loadTask } from '../../../src/core/threads/load-task.js';
import { defineTask } from '../../../src/core/threads/task.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { learnTopics } from '../../../src/genre/topics/learn.js';
import { buildDemoProject, demoData, succeed } from '../../support/demo-project.js';
import { cliPath, folderWith, genrewise, root } from '../../support/index.js';
import { freePort, launch, SERVER_PROGRAM, startServer, until } from './processes.js';

const PASSWORD = 'open/sesame#42';
const path = folderWith();
const launched: ReturnType<typeof launch>[] = [];
const start = (args: string[], env = {}, cli = cliPath) => {
  launched.push(launch(process.execPath, [cli, ...args], env));
  return launched[launched.length - 1];
};

afterEach(async () => {
  for (const program of launched.splice(0)) {
    await program.stop();
    expect(program.stdout + program.stderr).not.toMatch(/sesame|\n\s+at /);
  }
});

describe('a queue that cannot be used', () => {
  it('is named in the error, without its password', async () => {
    const port = await freePort();
    const worker = start(['worker', '--queue', `redis://me:sesame@127.0.0.1:${port}`]);
    expect(await worker.ended).toBe(1);
    expect(worker.stderr).toContain(`error: cannot use the queue at redis://127.0.0.1:${port}: connect ECONNREFUSED`);
  });

  it('keeps its password out of messages when its URL is misplaced', () => {
    const url = 'redis://me:sesame@127.0.0.1';
    for (const args of [
      ['info', path(), `--queue=${url}`],
      ['convert', url],
    ]) {
      expect(genrewise(args).stderr).toContain('me:***@');
    }
  });

  it('is asked for by name over TLS', async () => {
    const mock = createServer().listen(0, '127.0.0.1');
    await once(mock, 'listening');
    start(['worker', '--queue', `rediss://localhost:${(mock.address() as AddressInfo).port}`]);
    const [socket] = await once(mock, 'connection');
    const [hello] = await once(socket, 'data');
    socket.destroy();
    mock.close();
    expect(hello.includes('localhost')).toBe(true);
  });

  it('is given up on if it never answers', async () => {
    const mute = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
    await once(mute, 'listening');
    const worker = start(['worker', '--queue', `redis://127.0.0.1:${(mute.address() as AddressInfo).port}`]);
    expect(await worker.ended).toBe(1);
    expect(worker.stderr).toContain('no answer in 4 seconds');
    mute.close();
  });

  it.each(['sesame@queue.invalid:1', 'http://:sesame@queue.invalid', 'redis://me.invalid:1/sesame@queue.invalid'])(
    'is refused, and not echoed, if it is written %s',
    (url) => {
      const { status, stderr } = genrewise(['worker', '--queue', url]);
      expect([status, stderr.includes('sesame'), stderr.includes('--queue takes redis://')]).toEqual([2, false, true]);
    },
  );
});

if (!SERVER_PROGRAM) console.warn('Skipped the queue tests: neither valkey-server nor redis-server is installed.');

describe.skipIf(!SERVER_PROGRAM)('a queue on a real server', () => {
  const project = path('p');
  const TRANSLATE = ['translate', project, demoData('train.de'), '--docs', demoData('train.docs')];
  let port: number;
  let url: string;
  let server: Awaited<ReturnType<typeof startServer>>;
  let redis: Redis;
  let local: string;

  const serve = async () => {
    server = await startServer(path(), port, '--requirepass', PASSWORD);
  };
  const startWorker = async (cache = 'cache', cli = cliPath) => {
    const worker = start(['worker', '--queue', url, '--threads', '1', '--cache', path(cache)], {}, cli);
    await worker.printed('Serving');
    return worker;
  };
  const active = () => redis.lrange('genrewise:shards:active', 0, -1);
  /** Leaves the worker stopped while it holds a shard whose result has not been sent. */
  const freezeMidShard = async (worker) => {
    await until(async () => (await active()).length > 0, 'a shard to start');
    worker.child.kill('SIGSTOP');
    if ((await active()).length > 0) return;
    worker.child.kill('SIGCONT');
    await freezeMidShard(worker);
  };
  const expectLocalOutput = async (command) => {
    expect(await command.ended).toBe(0);
    expect(command.stdout).toBe(local);
  };

  beforeAll(async () => {
    port = await freePort();
    url = `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`;
    await serve();
    redis = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
    buildDemoProject(project, '--threads', '1', '--rounds', '1');
    local = succeed([...TRANSLATE, '--threads', '1']);
  });
  afterEach(() => redis.flushall());
  afterAll(async () => {
    redis.disconnect();
    await server.stop();
  });

  it('gives the local bytes with two workers, who fetch the model once, and leaves nothing behind', async () => {
    const workers = await Promise.all([startWorker('one'), startWorker('two')]);
    await expectLocalOutput(start([...TRANSLATE, '--queue', url]));
    await expectLocalOutput(start([...TRANSLATE, '--queue', url]));
    for (const worker of workers) {
      expect(await worker.stop('SIGTERM')).toBe(0);
      expect(worker.stderr.match(/Fetched the model/g)).toHaveLength(1);
      expect(worker.stderr).toMatch(/Shards done: [1-9]/);
    }
    const left = (await redis.keys('*')).filter((key) => !/^genrewise:shards:[a-z-]+$/.test(key));
    expect(left).toEqual([expect.stringMatching(/^genrewise:model:[0-9a-f]{64}$/)]);
    expect(await redis.ttl(left[0])).toBeGreaterThan(0);
  });

  it('tags, lists translations and self-trains as it does locally, several commands at once', async () => {
    await startWorker();
    succeed(['export', project, path('moses'), '--for', demoData('test.de')]);
    cpSync(project, path('copy'), { recursive: true });
    const selftrain = (folder) => ['selftrain', folder, demoData('test.de'), '--dev', demoData('dev'), '--json'];
    const quick = ['--words', '300', '--tuning-rounds', '1', '--threads', '1'];
    const commands = [
      ['tag', demoData('train.de'), '--docs', demoData('train.docs'), '--json', '--explain'],
      ['translate', project, demoData('test.de'), '--n-best', '3'],
      ['translate', path('moses', 'moses.ini'), path('moses', 'input.txt')],
    ];
    const queued = [...commands, [...selftrain(path('copy')), ...quick]].map((args) =>
      start([...args, '--queue', url]),
    );
    for (const [at, args] of [...commands, [...selftrain(project), ...quick]].entries()) {
      expect([await queued[at].ended, queued[at].stdout]).toEqual([0, succeed(args)]);
    }
    // Self-training starts from the very system that `translate` sent.
    expect(await redis.keys('genrewise:model:*')).toHaveLength(3);
  });

  it('does not count a worker of another database', async () => {
    start(['worker', '--queue', `${url}/3`, '--threads', '1']);
    await until(async () => /name=genrewise\S* .* db=3 /.test(String(await redis.client('LIST'))), 'the worker');
    await start([...TRANSLATE, '--queue', url]).printed('waiting for a worker');
  });

  it('waits for a worker, and gives the shard of one that is killed to another', async () => {
    const command = start([...TRANSLATE, '--queue', url]);
    await command.printed('waiting for a worker');
    const first = await startWorker();
    await freezeMidShard(first);
    await first.stop();
    await startWorker();
    await expectLocalOutput(command);
  });

  it.each(['empty', 'from an old snapshot'])('goes on when the server restarts %s', async (state) => {
    const worker = await startWorker();
    const command = start([...TRANSLATE, '--queue', url]);
    await freezeMidShard(worker);
    if (state !== 'empty') await redis.save();
    worker.child.kill('SIGCONT');
    await until(() => command.stdout !== '', 'some output');
    await server.stop();
    await command.printed('lost the connection');
    await serve();
    rmSync(path('dump.rdb'), { force: true });
    await expectLocalOutput(command);
  });

  it('is not disturbed by what a killed command left, and drops that', async () => {
    const worker = await startWorker();
    const killed = start([...TRANSLATE, '--queue', url]);
    await freezeMidShard(worker);
    await killed.stop();
    const [lease] = await redis.keys('genrewise:run:*');
    expect(await redis.ttl(lease)).toBeGreaterThan(0);
    await redis.del(lease);
    worker.child.kill('SIGCONT');
    await expectLocalOutput(start([...TRANSLATE, '--queue', url]));
    expect(await redis.keys('genrewise:shards:*-[0-9]*')).toEqual([]);
    // Only the shard that was in hand has a result.
    const results = lease.replace(':run:', ':results:');
    expect(await redis.llen(results)).toBeLessThanOrEqual(1);
    expect(await redis.ttl(results)).not.toBe(-1);
  });

  it('refuses a worker of another version, and writes nothing', async () => {
    cpSync(join(root, 'dist'), path('old', 'dist'), { recursive: true });
    symlinkSync(join(root, 'node_modules'), path('old', 'node_modules'));
    const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    writeFileSync(path('old', 'package.json'), JSON.stringify({ ...manifest, version: '0.0.1' }));
    await startWorker('cache', path('old', 'dist', 'cli.js'));
    const command = start([...TRANSLATE, '--queue', url]);
    expect([await command.ended, command.stdout]).toEqual([1, '']);
    expect(command.stderr).toMatch(/^error: the worker on .*: its version is 0\.0\.1 .* and the command's is \d/m);
  });

  it('explains a wrong password, and takes the right one from the environment', async () => {
    const bare = `redis://127.0.0.1:${port}`;
    for (const wrong of [bare, bare.replace('//', '//:sesame-seed@')]) {
      const command = start([...TRANSLATE, '--queue', wrong]);
      expect(await command.ended).toBe(1);
      expect(command.stderr).toContain('the password is wrong or missing');
    }
    await start(['worker', '--queue', bare], { GENREWISE_QUEUE_PASSWORD: PASSWORD }).printed(`Serving ${bare}`);
  });

  it('explains a server that has no room for the model', async () => {
    await redis.config('SET', 'maxmemory', '1');
    const command = start([...TRANSLATE, '--queue', url]);
    expect(await command.ended).toBe(1);
    await redis.config('SET', 'maxmemory', '0');
    expect(command.stderr).toMatch(/^error: cannot use the queue at .*OOM/);
  });

  it('carries typed arrays both ways, and runs no task but its own', async () => {
    await startWorker();
    const vocabulary = new Vocabulary();
    const texts = ['cat dog horse cat', 'bank money loan bank', 'dog horse cat', 'loan money bank'];
    const documents = rowsFrom(texts.map((text) => text.split(' ').map((word) => vocabulary.add(word))));
    const { model } = await learnTopics(documents, vocabulary.toData(), { language: 'en', topics: 2, threads: 1 });
    const task = await loadTask('topic-inference');
    const shards = [Int32Array.of(0, 1), Int32Array.of(3)];
    const pool = await openQueuePool(task, { model, documents }, url);
    const results = await Promise.all(shards.map((shard) => pool.run(shard)));
    await pool.close();
    expect(results).toEqual(shards.map(task.start({ model, documents })));
    expect(results[0]).toBeInstanceOf(Float32Array);

    const foreign = await openQueuePool(
      defineTask('../index', () => () => 0),
      {},
      url,
    );
    await expect(foreign.run(0)).rejects.toThrow('there is no task named "../index"');
    await foreign.close();
  });

  it('sends a model in chunks, and checks it on arrival and in the cache', async () => {
    const context = { values: Int32Array.from({ length: 2_500_000 }, (_, at) => at) };
    const hash = await hashOfContext(context);
    const key = `genrewise:model:${hash}`;
    const fetchLast = async () =>
      ((await fetchModel(redis, hash, path('models'), silentReporter)) as typeof context).values.at(-1);
    await offerModel(redis, hash, context);
    expect(await redis.hlen(key)).toBeGreaterThan(4);
    await redis.hset(key, '3', 'damaged');
    await expect(fetchLast()).rejects.toThrow('did not match its hash');
    expect([readdirSync(path('models')), await redis.exists(key)]).toEqual([[], 0]);

    await offerModel(redis, hash, context);
    expect(await fetchLast()).toBe(2_499_999);
    writeFileSync(path('models', `${hash}.model`), 'damaged');
    expect(await fetchLast()).toBe(2_499_999);
    await redis.del(key);
    expect(await fetchLast()).toBe(2_499_999);
  });
});
