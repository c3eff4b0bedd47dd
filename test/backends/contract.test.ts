import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { Engine } from '../../src/engine/engine.js';
import { openNeuralSystem } from '../../src/engine/neural.js';
import { adaptProject } from '../../src/engine/systems/adapt.js';
import { closeSystem, openSystem, translateLines } from '../../src/engine/translate.js';
import { translateFileWith } from '../../src/engine/translate-file.js';
import { buildDemoProject, demoData } from '../support/demo-project.js';
import { folderWith, readLines, root } from '../support/index.js';
import { mockChatServer } from './chat/support.js';

vi.mock('../../src/backends/neural/model.js', async () => (await import('./neural/support.js')).mockedModels());

const project = folderWith()('de-en');
const chat = await mockChatServer();
beforeAll(async () => {
  buildDemoProject(project, '--rounds', '0');
  await adaptProject(project, { model: 'demo', dev: [demoData('dev')] });
  await adaptProject(project, { endpoint: chat.url, model: 'mock', dev: [demoData('dev')] });
});

const BACKENDS: Record<string, () => Promise<Engine>> = {
  phrase: () => openSystem(project),
  neural: () => openNeuralSystem({ model: 'dictionary', from: 'de', to: 'en' }),
  steered: () => openSystem(project, { system: 'steered' }),
  chat: () => openSystem(project, { system: 'chat' }),
};
const LINE = 'Das Gericht entscheidet';

describe.each(Object.entries(BACKENDS))('the %s backend', (_, open) => {
  let engine: Engine;
  beforeAll(async () => {
    engine = await open();
  });
  afterAll(() => closeSystem(engine));
  const texts = async (lines: string[], options = {}) =>
    (await translateLines(engine, lines, options)).map(({ text }) => text);

  it('gives a line for each line, and invents nothing for an empty one or one it cannot read', async () => {
    expect(await texts([LINE, '', '😀'])).toEqual([expect.stringMatching(/^The court /), '', '😀']);
  });

  it('lists distinct candidates, best first', async () => {
    const [{ text, candidates = [] }] = await translateLines(engine, [`${LINE} heute über die neue Datei`], {
      nBest: 3,
    });
    const scores = candidates.map(({ score }) => score);
    expect(new Set(candidates.map((candidate) => candidate.text)).size).toBe(3);
    expect(candidates[0].text).toBe(text);
    expect(scores).toEqual(scores.toSorted((one, other) => other - one));
  });

  it('drafts a document alike, whatever comes before it or runs beside it', async () => {
    const alone = await translateLines(engine, [LINE]);
    const [after] = await Promise.all([
      translateLines(engine, ['Gericht Gericht', LINE], { marks: [{ id: 'a' }, { id: 'b' }] }),
      texts(['Das Das']),
    ]);
    expect(after.slice(1)).toEqual(alone);
  });

  it('translates an overlong line to its end', async () => {
    const [text] = await texts([`${LINE}. `.repeat(300)]);
    expect(text.match(/court|dish/gi)).toHaveLength(300);
  });

  it("writes the glossary's terms, even of words that it does not know", async () => {
    for (const target of ['dish', 'Łódź tribunal']) {
      const [text] = await texts([LINE], { terms: [{ source: 'Gericht', target }], memory: false });
      expect(text).toContain(` ${target}`);
      expect(text).not.toContain('court');
    }
  });

  it('fills in a PO file', async () => {
    const file = folderWith({ 'a.po': `msgid "${LINE}"\nmsgstr ""\n` })('a.po');
    let written = '';
    for await (const chunk of translateFileWith(engine, file, {})) written += chunk;
    expect(written).toMatch(/#, fuzzy\nmsgid "Das Gericht entscheidet"\nmsgstr "The court /);
  });

  it('refuses work once it is closed', async () => {
    const closed = await open();
    await translateLines(closed, [LINE]);
    await closeSystem(closed);
    await expect(translateLines(closed, [LINE])).rejects.toThrow('the system is closed');
  });
});

it('an engine gives the same on its threads, call after call', async () => {
  const [engine, lines] = [await openSystem(project, { threads: 2 }), await readLines(demoData('train.de'))];
  const inPlace = await translateLines(engine, lines, { threads: 1 });
  expect(await translateLines(engine, lines)).toEqual(inPlace);
  expect(await translateLines(engine, lines)).toEqual(inPlace);
  await closeSystem(engine);
});

it('an engine that is left open does not keep the process alive', () => {
  const script = `import { openSystem, translateLines } from ${JSON.stringify(join(root, 'dist', 'index.js'))};
    const engine = await openSystem(${JSON.stringify(project)}, { threads: 2 });
    console.log((await translateLines(engine, new Array(1500).fill('${LINE}'))).length);`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { timeout: 120_000 });
  expect([status, String(stdout)]).toEqual([0, '1500\n']);
});
