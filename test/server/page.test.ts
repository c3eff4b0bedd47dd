import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeInBrowser, openAddress } from '../support/browser.js';
import { folderWith } from '../support/index.js';
import { freshProject, SENTENCE, serve, TRANSLATION } from './support.js';

describeInBrowser('the page', () => {
  it('follows a correction made by keyboard, keeps an edit over a reload, and downloads both', async () => {
    const { page, problems } = await openAddress((await serve(['demo', '--serve'])).url);
    const field = (segment: number) => page.getByLabel(`Translation of segment ${segment}`, { exact: true });
    await page.getByLabel('Paste text').fill(`${SENTENCE}\nDas Gericht entscheidet am Montag.\nمرحبا <img src=x>`);
    await page.getByRole('button', { name: 'Translate', exact: true }).press('Enter');
    expect(await field(1).inputValue()).toBe(TRANSLATION);
    expect(await page.locator('#similar').textContent()).toContain('news');
    expect(
      await page
        .locator('.segment')
        .last()
        .evaluate((source) => [source.textContent, getComputedStyle(source).direction]),
    ).toEqual(['مرحبا <img src=x>', 'rtl']);

    await field(1).fill('The tribunal will decide on Tuesday.');
    await field(1).press('Control+Enter');
    await page.getByText('Learnt.').waitFor();
    expect(await field(2).inputValue()).toBe('The tribunal will decide on Monday.');

    await field(3).fill('Hello <img src=x>');
    await page.reload();
    expect(await field(3).inputValue()).toBe('Hello <img src=x>');
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(
      'The tribunal will decide on Tuesday.\nThe tribunal will decide on Monday.\nHello <img src=x>',
    );
    expect(problems).toEqual([]);
  });

  it('shows a file of 5,000 segments a page at a time, and downloads all of it', async () => {
    const { page, problems } = await openAddress((await serve(['serve', freshProject()])).url);
    const entries = Array.from({ length: 5000 }, (_, n) => `msgid "Ordner ${n}"\nmsgstr ""\n`);
    await page.getByLabel('File to translate').setInputFiles(folderWith({ 'app.po': entries.join('\n') })('app.po'));
    await page.getByText('Next').click();
    await page.getByText('51 to 100 of 5000').waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 100_000 }),
      page.getByText('Download').click(),
    ]);
    expect(
      readFileSync(await download.path(), 'utf8').match(/^msgid "Ordner (\d+)"\nmsgstr "(?!Ordner).*\b\1\b.*"$/gm),
    ).toHaveLength(5000);
    expect(problems).toEqual([]);
  });
});
