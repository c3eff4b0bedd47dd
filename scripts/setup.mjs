// Lets `npm start` and `npm test` work in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/rolldown')) execSync('npm ci --include=dev', { stdio: 'inherit' });
await import('./build.mjs');
