import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import type { Reporter, Stage } from '../core/options.js';

const BAR_DELAY_MS = 500;
const LINE_INTERVAL_MS = 10_000;

const printLine = (message: string): void => void process.stderr.write(`${message}\n`);

function startBar(label: string, total: number): SingleBar {
  const progress = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
  const format = `${label} {bar} {percentage}% | {rate}/s | {eta_formatted} left`;
  const bar = new progress.SingleBar({ format, clearOnComplete: true, barsize: 24 }, progress.Presets.shades_classic);
  bar.start(total, 0, { rate: 0 });
  return bar;
}

/** A bar on a terminal and sparse lines elsewhere. A quick step prints nothing. */
function startStage(label: string, total?: number): Stage {
  const started = Date.now();
  let lastLine = started;
  let count = 0;
  let bar: SingleBar | undefined;
  return {
    advance(amount: number = 1): void {
      count += amount;
      const now = Date.now();
      if (now - started < BAR_DELAY_MS) return;
      const rate = Number(((count * 1000) / (now - started)).toPrecision(3));
      if (process.stderr.isTTY && total !== undefined) {
        bar ??= startBar(label, total);
        bar.update(count, { rate });
      } else if (now - lastLine >= LINE_INTERVAL_MS) {
        lastLine = now;
        printLine(`${label}: ${count}${total === undefined ? '' : ` of ${total}`} (${rate}/s)`);
      }
    },
    done(): void {
      bar?.stop();
      const elapsed = Date.now() - started;
      if (elapsed >= BAR_DELAY_MS) printLine(`${label}: done in ${(elapsed / 1000).toFixed(1)} s`);
    },
  };
}

export const terminalReporter: Reporter = {
  stage: startStage,
  note: printLine,
  warn: (message: string): void => printLine(`warning: ${message}`),
};
