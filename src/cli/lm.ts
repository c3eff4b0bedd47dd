import type { Command } from 'commander';

export function addLanguageModelCommands(_program: Command): void {}
