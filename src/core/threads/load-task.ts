import { pathToFileURL } from 'node:url';
import { packagePath } from '../package-files.js';
import type { Task } from './task.js';

export async function loadTask(name: string): Promise<Task<unknown, unknown, unknown>> {
  return (await import(pathToFileURL(packagePath('dist', 'tasks', `${name}.js`)).href)).default;
}
