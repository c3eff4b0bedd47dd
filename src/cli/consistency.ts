import type { Command } from 'commander';

export function addConsistencyCommands(_program: Command): void {}
