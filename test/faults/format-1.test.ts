import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { demoData, succeed } from '../support/demo-project.js';
import { folderWith, root } from '../support/index.js';

const project = folderWith()('p');
const info = () => JSON.parse(succeed(['info', project, '--json']));

beforeAll(() => cpSync(join(root, 'test', 'fixtures', 'format-1'), project, { recursive: true }));

it('a project of the first format opens', () => {
  const systems = [{ name: 'document' }, { name: 'vsm' }];
  expect(info()).toMatchObject({ from: 'de', to: 'en', documents: 40, segments: 520, skipped: 0, systems });
});

it.each([
  ['document', 79.4],
  ['vsm', 75.2],
])('its system %s translates nearly as well as the %d BLEU it had', (system, bleu) => {
  const text = succeed([
    'translate',
    project,
    demoData('test.de'),
    '--docs',
    demoData('test.docs'),
    '--system',
    system,
  ]);
  const { systems } = JSON.parse(succeed(['score', '--ref', demoData('test.en'), '--json'], text));
  expect(systems[0].bleu).toBeGreaterThan(bleu - 3);
});

it('it takes more text', () => {
  succeed(['import', project, demoData('dev')]);
  succeed(['train', project, '--threads', '1']);
  expect(info().segments).toBe(640);
});
