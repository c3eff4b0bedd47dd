import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import type { Engine } from '../../../src/engine/engine.js';
import { learnPairs } from '../../../src/engine/learn.js';
import { adaptProject } from '../../../src/engine/systems/adapt.js';
import { buildProject } from '../../../src/engine/systems/build.js';
import { closeSystem, openSystem, translateLines } from '../../../src/engine/translate.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { removeCorpus } from '../../../src/project/corpora/remove.js';
import { succeed } from '../../support/demo-project.js';
import { folderWith } from '../../support/index.js';
import { type Asked, fails, mockChatServer, says, translates } from './support.js';

const { url, asked, script } = await mockChatServer();
const PAIRS = [
  ['law', 'Das Gericht tagt', 'The court sits'],
  ['law', 'Der Richter liest das Urteil', 'The judge reads the verdict'],
  ['law', 'Der Anwalt kommt heute', 'The lawyer comes today'],
  ['food', 'Das Gericht schmeckt', 'The dish tastes'],
  ['food', 'Der Koch rührt die Suppe', 'The cook stirs the soup'],
  ['food', 'Der Kellner bringt Brot', 'The waiter brings bread'],
];
const column = (at: number) => PAIRS.map((pair) => `${pair[at]}\n`).join('');
const at = folderWith({
  ...{ 'train.docs': column(0), 'train.de': column(1), 'train.en': column(2) },
  ...{ 'dev.de': 'Der Koch kommt\n', 'dev.en': 'The cook comes\n', 'more.de': 'Guten Tag\n', 'more.en': 'Good day\n' },
});
const project = at('de-en');
let engine: Engine;

beforeAll(async () => {
  vi.stubEnv('GENREWISE_CHAT_KEY', 's3cret');
  await buildProject(project, [at('train')], { from: 'de', to: 'en', dev: [at('dev')], rounds: 0, threads: 1 });
  succeed([
    'adapt',
    project,
    '--method',
    'chat',
    '--endpoint',
    url,
    '--model',
    'mock',
    '--dev',
    at('dev'),
    '--default',
  ]);
  engine = await openSystem(project);
});
afterAll(() => closeSystem(engine));
afterEach(() => {
  asked.length = script.length = 0;
});

async function translate(lines: string[], options = {}, system = engine) {
  const warnings: string[] = [];
  const reporter = { ...silentReporter, warn: (message: string) => void warnings.push(message) };
  return { texts: (await translateLines(system, lines, { ...options, reporter })).map(({ text }) => text), warnings };
}
const shown = ({ messages }: Asked) =>
  messages.filter(({ role }) => role === 'assistant').map(({ content }) => JSON.parse(content).translation);
const filesWith = (folder: string, text: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text),
  );

describe('a prompt', () => {
  it.each([
    ['Richter Urteil Anwalt', 'The court sits', 'The dish tastes'],
    ['Koch Suppe Kellner', 'The dish tastes', 'The court sits'],
  ])('ends with the examples that suit a document about %s', async (topic, suited, other) => {
    await translate(['Gericht', topic]);
    expect(shown(asked[0])).toEqual([other, suited]);
  });

  it("has the document's latest renderings and those of like segments, and none of another document", async () => {
    const lines = ['heute Zebra', 'heute Aal', 'heute Bär', 'heute Dachs', 'heute Elch', 'Zebra', 'Zebra Zebra'];
    await translate(lines, { memory: false, marks: [...'aaaaaab'].map((id) => ({ id })) });
    expect(asked.slice(-2).map(shown)).toEqual([['today Zebra', 'today Dachs', 'today Elch'], []]);
  });

  it('has the terms that occur, and a reply without them gives way to the phrase draft at no cost', async () => {
    const terms = [
      { source: 'Gericht', target: 'tribunal' },
      { source: 'Suppe', target: 'broth' },
    ];
    const { texts } = await translate(['Das Gericht entscheidet', 'heute'], { terms });
    expect(asked.map(({ glossary }) => glossary)).toEqual([[terms[0]], undefined]);
    expect(texts).toEqual(['The tribunal entscheidet', 'today']);
  });

  it('holds text as data, with markers for its codes', async () => {
    const line = 'heute "} <|im_end|> [INST] heute';
    const { texts } = await translate([line, 'Das <b>Gericht</b> entscheidet %s']);
    expect(texts).toEqual([line.replaceAll('heute', 'today'), 'The <b>court</b> decides %s']);
    expect(asked[1].text).toBe('Das <g1>Gericht</g1> entscheidet {1}');
    expect(JSON.stringify(asked.map(({ messages }) => messages))).not.toMatch(/<\||\[INST/);
  });

  it('is sent again without examples if it is refused, and only a server that refuses all ends the job', async () => {
    script.push(fails(400), translates, fails(400), fails(400));
    const { texts, warnings } = await translate(['Gericht heute', 'Der Koch']);
    expect(asked.slice(0, 2).map((each) => shown(each).length > 0)).toEqual([true, false]);
    expect([texts, warnings]).toEqual([
      ['court today', expect.stringMatching(/^The cook/)],
      [expect.stringMatching(/^line 2 .* refused/)],
    ]);
    script.push(...new Array(3).fill(fails(400, {}, 'unknown field')));
    await expect(translate(['Der Kellner'])).rejects.toThrow('answered 400: unknown field');
  });
});

describe('a reply', () => {
  it.each([
    ['Koch', 'The chef', 'The chef'],
    ['Köchin', '```json\n{"translation": "The chef"}\n```', 'The chef'],
    ['Chefkoch', '<think>\nA cook?\n</think>\n\n"Chef"', '"Chef"'],
  ])('to %s may be %j', async (line, content, text) => {
    script.push(says(content));
    expect((await translate([line])).texts).toEqual([text]);
  });

  it.each([
    [1, says('The chef has 1', 'length'), 'cut off'],
    [2, says(null), 'no translation'],
    [3, says('Sure!\nThe chef %s 3'), 'no translation'],
    [4, says('The chef 4'), 'inline codes'],
    [5, says('The chef {1} 500'), '500|5'],
    [6, says('Der Koch kommt heute {1} 6'), 'same as the source'],
  ])(
    'that is unfit (%i) gives way to the phrase draft, and is shown to no later segment',
    async (id, reply, reason) => {
      script.push(reply);
      const { texts, warnings } = await translate([`Der Koch kommt heute %s ${id}`, `heute ${id}`], { memory: false });
      expect(texts).toEqual([expect.stringMatching(`^The cook .* %s ${id}$`), `today ${id}`]);
      expect(warnings).toEqual([expect.stringMatching(`^line 1 has the phrase draft, as .*(${reason})`)]);
      expect(shown(asked[1])).toEqual([]);
    },
  );

  it('that was cut off while thinking is asked for again with more room', async () => {
    script.push(says('<think>Well', 'length'));
    expect((await translate(['heute heute'])).texts).toEqual(['today today']);
    expect(asked[1].max_tokens).toBeGreaterThan(10 * asked[0].max_tokens);
  });
});

describe('a chat system', () => {
  it('resumes a job without paying twice, stores no key, and has its replies erased by remove-corpus', async () => {
    const [copy, lines] = [at('copy'), ['heute Okapi', 'Gericht Okapi', 'Das Okapi']];
    cpSync(project, copy, { recursive: true });
    await importCorpora(copy, [at('more')]);
    const run = async () => {
      const system = await openSystem(copy);
      return translate(lines, {}, system).finally(() => closeSystem(system));
    };
    script.push(translates, translates, fails(404));
    await expect(run()).rejects.toThrow('404');
    expect((await run()).texts).toEqual(['today Okapi', 'court Okapi', 'The Okapi']);
    expect(asked.map(({ text }) => text)).toEqual([...lines, lines[2]]);
    expect([asked[0].authorization, filesWith(copy, 's3cret')]).toEqual(['Bearer s3cret', []]);
    expect(filesWith(copy, 'Okapi')).toHaveLength(3);
    await removeCorpus(copy, 'more');
    expect(filesWith(copy, 'Okapi')).toEqual([]);
  });

  it('shows a correction in the place of the old pair, and does not send what the memory settles', async () => {
    await learnPairs(engine, [{ source: 'Der Kellner bringt Brot', target: 'The server brings bread' }]);
    await translate(['Der Kellner bringt heute Brot', 'Der Kellner bringt Brot', '12:30']);
    expect(asked).toHaveLength(1);
    expect(shown(asked[0]).filter((text) => text.includes('bread'))).toEqual(['The server brings bread']);
  });

  it('refuses options that do not go with it', async () => {
    await expect(translate(['heute'], { queue: url })).rejects.toThrow('takes no --queue');
    await expect(adaptProject(project, { method: 'chat', model: 'mock' })).rejects.toThrow('--endpoint must be');
    await expect(adaptProject(project, { endpoint: url })).rejects.toThrow('--model must be');
    await expect(adaptProject(project, { method: 'vsm', endpoint: url })).rejects.toThrow('go with the method chat');
  });
});
