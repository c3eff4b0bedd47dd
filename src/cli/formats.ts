import type { Command } from 'commander';

export function addFormatCommands(_program: Command): void {}
