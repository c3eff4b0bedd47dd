import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, describe } from 'vitest';

const executablePath = process.env.CHROMIUM_BIN ?? '/usr/bin/chromium';

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close(), 60_000);

/** A suite that needs Chromium, and says so when it is absent. */
export function describeInBrowser(name: string, suite: () => void) {
  if (existsSync(executablePath)) return describe(name, { timeout: 120_000 }, suite);
  console.warn(`Skipped "${name}": there is no browser at ${executablePath}. Set CHROMIUM_BIN.`);
  return describe.skip(name, () => {});
}

export const openPage = (path: string) => openAddress(pathToFileURL(path).href);

/** `problems` collects script errors, breaches of the page's policy, dialogs, and requests to any other place. */
export async function openAddress(address: string): Promise<{ page: Page; problems: string[] }> {
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({
    offline: address.startsWith('file:'),
    viewport: { width: 1200, height: 900 },
  });
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on(
    'request',
    (request) =>
      request.url() !== address &&
      !request.url().startsWith(`${address}/`) &&
      problems.push(`request for ${request.url()}`),
  );
  page.on('dialog', (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(address);
  return { page, problems };
}
