import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { COUNTS_PER_KIND, Evidence, KINDS } from '../../../src/backends/neural/steering/evidence.js';
import { Gate, gateSize } from '../../../src/backends/neural/steering/gate.js';
import { Random } from '../../../src/core/random.js';
import { explainFile } from '../../../src/engine/explain/file.js';
import { adaptProject } from '../../../src/engine/systems/adapt.js';
import { buildProject } from '../../../src/engine/systems/build.js';
import { runExperiment } from '../../../src/experiment/experiment.js';
import { selftrainProject } from '../../../src/experiment/selftrain/selftrain.js';
import { freePort, launch, SERVER_PROGRAM, startServer } from '../../core/queue/processes.js';
import { demoData, succeed } from '../../support/demo-project.js';
import { cliPath, folderWith, readLines } from '../../support/index.js';
import { TINY_MODELS } from './tiny-models.js';

vi.mock('../../../src/backends/neural/model.js', async () => (await import('./support.js')).mockedModels());

test('evidence asks for an n-gram as often as its texts hold it, less the times it was written', () => {
  const pieces = fc.array(fc.nat(2), { maxLength: 8 });
  const occurrences = (text: number[], ngram: string) =>
    `^${text.join('')}`.split(new RegExp(`(?=${ngram})`)).length - 1;
  fc.assert(
    fc.property(
      fc.array(pieces, { minLength: 1 }),
      pieces.filter(({ length }) => length >= 4),
      (texts, written) => {
        const evidence = new Evidence();
        for (const text of texts) evidence.add('drafts', text, 0.5, true);
        evidence.add('source', [1], 1, true);
        const counts = new Float32Array(KINDS.length * COUNTS_PER_KIND);
        evidence.countsAfter(written, 1, 0, counts);
        for (const [at, order] of [1, 2, 3, 5].entries()) {
          const ngram = [...written, 1].slice(-order).join('');
          const expected = texts.reduce((sum, text) => sum + 0.5 * occurrences(text, ngram), 0);
          expect(counts[at]).toBe(expected - occurrences(written, ngram));
        }
      },
    ),
    { seed: 1 },
  );
});

test("the gate's gradient is the slope of its loss", () => {
  const random = new Random(1);
  const numbers = (length: number) => new Float32Array(length).map(() => random.next() - 0.5);
  const example = { shared: numbers(2), own: numbers(9), logProbabilities: [-1, -0.7, -2], chosen: 2 };
  const [parameters, gradient] = [numbers(gateSize(5)), new Float32Array(gateSize(5))];
  new Gate(parameters).addGradient(example, gradient);
  for (const [at, value] of parameters.entries()) {
    const loss = (shift: number) => -new Gate(parameters.with(at, value + shift)).score(example)[2];
    expect(gradient[at]).toBeCloseTo((loss(1e-3) - loss(-1e-3)) / 2e-3, 2);
  }
});

describe('a steered system', () => {
  const project = folderWith()('de-en');
  const dev = [demoData('dev')];
  beforeAll(async () => {
    await buildProject(project, [demoData('train')], { from: 'de', to: 'en', dev, rounds: 0, model: 'demo' });
  });

  test('is the default, and says which words it changed and from which documents', async () => {
    const file = folderWith({ 'in.de': 'Das Gericht entscheidet\n' })('in.de');
    const { lines } = (await explainFile(project, file).next()).value;
    const change = lines[0].changes.find(({ plain }: { plain: string }) => plain.includes('dish'));
    expect(change.steered).toContain('court');
    const [marks, targets] = await Promise.all(['train.docs', 'train.en'].map((name) => readLines(demoData(name))));
    const withCourt = marks.filter((_, at) => /court/i.test(targets[at])).map((mark) => mark.split('\t').at(-1));
    expect(withCourt).toContain(change.documents[0]);
  });

  test('is compared with its parents by experiment', async () => {
    const options = { dev, test: [demoData('test')], methods: ['neural', 'steered'], model: 'demo', samples: 0 };
    const [plain, steered] = (await runExperiment(project, options)).systems.map(({ sets }) => sets[0].bleu);
    expect(steered).toBeGreaterThan(plain + 10);
    await expect(runExperiment(project, { ...options, model: undefined })).rejects.toThrow('need --model');
  });

  test('teaches a phrase system, and stays the default', async () => {
    const options = { dev, teacher: 'steered', words: [10_000], tuningRounds: 1, force: true };
    const summary = await selftrainProject(project, [demoData('test.de')], options);
    expect(summary).toMatchObject({ system: 'selftrain', defaultSystem: 'steered' });
    expect(summary.best?.pairs).toBeGreaterThan(40);
    // The command has no such model, so the pupil must do without.
    expect(succeed(['translate', project, '--system', 'selftrain'], 'Das Gericht\n')).toMatch(/^The /);
  });

  test('is made and run by the command, from the files of a model', () => {
    const at = folderWith({ ...TINY_MODELS.t5, 'dev.de': 'das haus\nder hund\n', 'dev.en': 'the house\nthe dog\n' });
    succeed(['adapt', project, '--method', 'steered', '--model', at(), '--dev', at('dev'), '--name', 'tiny']);
    expect(succeed(['translate', project, '--system', 'tiny', '--n-best', '1'], 'der hund\n')).toMatch(
      /^0 \|\|\| .+ F0= /,
    );
  });

  test.skipIf(!SERVER_PROGRAM)('gives the same through the queue', async () => {
    const [at, port] = [folderWith(), await freePort()];
    const queue = ['--queue', `redis://127.0.0.1:${port}`];
    const server = await startServer(at(), port);
    const worker = launch(process.execPath, [cliPath, 'worker', ...queue, '--threads', '1', '--cache', at('cache')]);
    try {
      await worker.printed('Serving');
      const translate = ['translate', project, '--system', 'tiny', '--json'];
      expect(succeed([...translate, ...queue], 'der hund\n')).toBe(succeed(translate, 'der hund\n'));
    } finally {
      await worker.stop();
      await server.stop();
    }
  });

  test('needs a model, which no other method takes', async () => {
    await expect(adaptProject(project, { method: 'steered' })).rejects.toThrow('model');
    await expect(adaptProject(project, { method: 'vsm', model: 'demo' })).rejects.toThrow('go with the method steered');
  });
});
