import type { Command } from 'commander';

export function addAlignCommands(_program: Command): void {}
