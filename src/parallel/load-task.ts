import { pathToFileURL } from 'node:url';
import { packagePath } from '../core/package-files.js';
import type { Task } from './task.js';

export async function loadTask(name: string): Promise<Task<unknown, unknown, unknown>> {
  return (await import(pathToFileURL(packagePath('dist', 'library', 'tasks', `${name}.js`)).href)).default;
}
