import { cpSync } from 'node:fs';
import { afterEach, beforeAll } from 'vitest';
import { buildProject } from '../../../src/engine/systems/build.js';
import { closeSystem, openSystem, translateLines } from '../../../src/engine/translate.js';
import { translateFileWith } from '../../../src/engine/translate-file.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { trainProject } from '../../../src/project/training/train.js';
import { demoData } from '../../support/demo-project.js';
import { folderWith } from '../../support/index.js';

export const fileWith = (name: string, text: string) => folderWith({ [name]: text })(name);

export const tsv = (...pairs: string[][]) => `de\ten\n${pairs.map((pair) => `${pair.join('\t')}\n`).join('')}`;

/** A PO entry. A plural one has two sources and a list of targets. */
export function entry(source: string | string[], target: string | string[] = '', context?: string) {
  const fields = Array.isArray(source)
    ? [['msgid', source[0]], ['msgid_plural', source[1]], ...[...target].map((form, at) => [`msgstr[${at}]`, form])]
    : [
        ['msgid', source],
        ['msgstr', target],
      ];
  const lines = [...(context ? [['msgctxt', context]] : []), ...fields];
  return `${lines.map(([keyword, text]) => `${keyword} ${JSON.stringify(text)}\n`).join('')}\n`;
}

/** Opens an engine that is closed after the test, with short ways to call it. */
export async function open(project: string) {
  const engine = await openSystem(project, { threads: 1 });
  engines.push(engine);
  const lines = (texts: string[], options = {}) => translateLines(engine, texts, options);
  const file = async (name: string, text: string, options = {}) => {
    let written = '';
    for await (const chunk of translateFileWith(engine, fileWith(name, text), options)) written += chunk;
    return written;
  };
  const po = async (...entries: string[]) =>
    [...(await file('open.po', entries.join(''))).matchAll(/^msgstr\S* ((?:".*"\n?)+)/gm)]
      .map(([, quoted]) =>
        quoted
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
          .join(''),
      )
      .filter((text) => !text.includes('Content-Type'));
  return { engine, lines, file, po, line: async (text: string, options = {}) => (await lines([text], options))[0] };
}

const engines = [];
afterEach(() => Promise.all(engines.splice(0).map(closeSystem)));

/** Builds the demo project once. The result makes copies of it, each with these files imported, and trained on request. */
export function demoCopies() {
  const built = folderWith()('p');
  beforeAll(() =>
    buildProject(built, [demoData('train')], { from: 'de', to: 'en', dev: [demoData('dev')], rounds: 0, threads: 1 }),
  );
  return async (files: Record<string, string> = {}, isTrained = false) => {
    const project = folderWith()('p');
    cpSync(built, project, { recursive: true });
    const paths = Object.entries(files).map(([name, text]) => fileWith(name, text));
    if (paths.length > 0) await importCorpora(project, paths);
    if (isTrained) await trainProject(project, { threads: 1 });
    return project;
  };
}
