import { execFileSync } from 'node:child_process';

// Worker threads and command tests run the built files, so they must match the source under test.
export default function buildBeforeTests() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
