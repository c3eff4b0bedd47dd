import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { DemoResult } from '../../src/experiment/demo/demo.js';
import { findGenrePhrases } from '../../src/experiment/demo/genre-phrases.js';
import { folderWith, genrewise } from '../support/index.js';
import { demo, linesOf } from './support.js';

describe('demo', () => {
  const at = folderWith();

  it('shows what translate and score give on the project that it keeps', () => {
    const result: DemoResult = JSON.parse(genrewise(['demo', at('kept'), '--json']).stdout);
    const output = genrewise([
      'translate',
      at('kept'),
      demo('test.de'),
      '--docs',
      demo('test.docs'),
      '--no-memory',
    ]).stdout;
    const scored = JSON.parse(genrewise(['score', '-', '--ref', demo('test.en'), '--json'], output).stdout);
    expect(result.bleu.document).toBeCloseTo(scored.systems[0].bleu, 8);
    expect(result.bleu.document).toBeGreaterThan(result.bleu.baseline);
    expect(result.documents).toHaveLength(new Set(linesOf(demo('test.docs'))).size);
    for (const { source, document } of result.samples) {
      expect(output.split('\n')[linesOf(demo('test.de')).indexOf(source)]).toBe(document);
    }
    expect(result.phrases).toContainEqual({ source: 'Gericht', translations: { news: 'court', recipes: 'dish' } });
  });

  it('runs again in its own folder, and says where the corpus is from', () => {
    const { status, stdout } = genrewise(['demo', at('kept')]);
    expect(status).toBe(0);
    expect(stdout).toContain('model-written');
    expect(stdout).toMatch(/Gericht +court +dish/);
  });

  it('leaves a foreign folder or file alone', () => {
    const foreign = folderWith({ 'notes.txt': 'mine' });
    expect(genrewise(['demo', foreign()])).toMatchObject({ status: 1, stderr: expect.stringContaining('not empty') });
    expect(genrewise(['demo', foreign('notes.txt')]).status).toBe(1);
    expect(readdirSync(foreign())).toEqual(['notes.txt']);
    expect(readFileSync(foreign('notes.txt'), 'utf8')).toBe('mine');
  });

  it('does not take two forms of a word for two translations', () => {
    const use = (genre: string, source: string, target: string) => ({
      genre,
      details: { sourceTokens: [source], targetTokens: [target], links: [0], phrases: [], copied: 0 },
    });
    const uses = [
      use('a', 'Ordner', 'folder'),
      use('b', 'Ordner', 'folders'),
      use('a', 'Tor', 'goal'),
      use('b', 'Tor', 'gate'),
    ];
    expect(findGenrePhrases(uses, { from: 'de', to: 'en' }).map(({ source }) => source)).toEqual(['Tor']);
  });
});
