import type { Command } from 'commander';

export function addNeuralCommands(_program: Command): void {}
