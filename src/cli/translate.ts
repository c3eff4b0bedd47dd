import type { Command } from 'commander';

export function addTranslateCommands(_program: Command): void {}
