import type { Command } from 'commander';

export function addScoreCommands(_program: Command): void {}
