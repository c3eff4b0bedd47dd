import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { addCommands } from '../../src/cli/commands.js';
import * as library from '../../src/index.js';
import { root } from '../support/index.js';
import { blocksOf, PAGES, proseOf, textOf } from './pages.js';

const leavesOf = (command: Command): Command[] =>
  command.commands.length === 0 ? [command] : command.commands.flatMap(leavesOf);

const nameOf = ({ parent }: Command, name: string): string => (parent?.parent ? `${parent.name()} ${name}` : name);

/** The real commands and options, doing nothing. */
function idleProgram(writeOut = (_: string) => {}) {
  const program = new Command('genrewise').exitOverride().configureOutput({ writeOut, writeErr: () => {} });
  addCommands(program);
  for (const command of leavesOf(program)) command.action(() => {});
  return program;
}

/** The arguments of each `genrewise` call in some shell code. */
function callsIn(code: string) {
  const calls = code
    .replace(/\\\n/g, ' ')
    .matchAll(/(?<=^\s*|[|&=]\S* +)genrewise ((?:"[^"]*"|'[^']*'|[^\n|<>#&])+)/gm);
  return [...calls].map(([, rest]) =>
    (rest.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, '')),
  );
}

const parse = (args: string[]) => idleProgram().parse(args, { from: 'user' });

describe.each(leavesOf(idleProgram()).map((command) => nameOf(command, command.name())))('%s', (name) => {
  it('has an example in its help that it accepts', () => {
    let help = '';
    const program = idleProgram((text) => {
      help += text;
    });
    expect(() => program.parse([...name.split(' '), '--help'], { from: 'user' })).toThrow('outputHelp');
    const [example] = callsIn(help.split('\nExample:\n')[1]);
    expect(example.join(' ').startsWith(name)).toBe(true);
    expect(() => parse(example)).not.toThrow();
  });

  it('is in the list of commands', () => {
    expect(textOf('docs/commands.md')).toMatch(new RegExp(`\`${name}[ \`]`));
  });
});

const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  it('uses only commands and options that exist', () => {
    const calls = blocksOf(page).flatMap(({ kind, code }) => (/^sh\b/.test(kind) ? callsIn(code) : []));
    for (const args of calls) expect(() => parse(args), args.join(' ')).not.toThrow();
  });

  it('links only to files and headings that exist', () => {
    const links = [...proseOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#\s]*)(?:#([^)]+))?[)"]/g)];
    const broken = links.filter(([, file, anchor]) => {
      const target = file === '' ? page : posix.join(posix.dirname(page), file);
      return !existsSync(join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

it('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});

it('the library page names every export', () => {
  const words = new Set(textOf('docs/library.md').match(/\w+/g));
  expect(Object.keys(library).filter((name) => !words.has(name))).toEqual([]);
});
