import type { Command } from 'commander';

export function addGenreCommands(_program: Command): void {}
