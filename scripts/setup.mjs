// Lets `npm start` and `npm test` work in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes its record last, so an install that was interrupted is done again.
const isInstalled = existsSync('node_modules/.package-lock.json') && existsSync('node_modules/rolldown');
if (!isInstalled) execSync('npm ci --include=dev', { stdio: 'inherit' });
await import('./build.mjs');
