import { Command } from 'commander';
import { expect, test } from 'vitest';
import { COMMAND_GROUPS } from '../../src/cli/commands.js';

test.each(COMMAND_GROUPS)('the group listed as %j adds just those commands', (names, add) => {
  const program = new Command();
  add(program);
  expect(program.commands.map((command) => command.name())).toEqual(names);
});
