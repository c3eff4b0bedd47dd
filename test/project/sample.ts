import { readdirSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { silentReporter } from '../../src/core/options.js';
import { Random } from '../../src/core/random.js';

export const deEn = { from: 'de', to: 'en', threads: 1 };

const THEMES = [
  'hund:dog katze:cat pferd:horse vogel:bird fisch:fish maus:mouse ziege:goat schaf:sheep',
  'datei:file fenster:window drucker:printer taste:key ordner:folder seite:page zeile:line spalte:column',
].map((theme) => theme.split(' ').map((entry) => entry.split(':')));

/** The files of a stem whose pairs translate word for word, in documents of ten lines and two genres. */
export function sampleStem(stem: string, lines: number, seed = 1) {
  const random = new Random(seed);
  const files = { de: '', en: '', docs: '' };
  for (let line = 0; line < lines; line++) {
    const document = Math.floor(line / 10);
    const words = random.shuffle([...THEMES[document % 2]]).slice(0, 3 + random.below(3));
    const end = document % 2 === 0 ? '!' : '.';
    files.de += `${words.map(([german]) => german).join(' ')} ${end}\n`;
    files.en += `${words.map(([, english]) => english).join(' ')} ${end}\n`;
    files.docs += `${document % 2 === 0 ? 'farm' : 'office'}\t${stem}-${document}\n`;
  }
  return Object.fromEntries(Object.entries(files).map(([extension, text]) => [`${stem}.${extension}`, text]));
}

/** Asks a project's file as a user's own SQLite program would. */
export function query(folder: string, sql: string) {
  const db = new Database(`${folder}/project.sqlite`);
  try {
    const statement = db.prepare(sql);
    return (statement.reader ? statement.raw().all() : [statement.run()]) as unknown[][];
  } finally {
    db.close();
  }
}

/** The bytes of each file under `cache`, by its path there. */
export function cacheFiles(folder: string) {
  const names = (readdirSync(`${folder}/cache`, { recursive: true }) as string[]).filter((name) => name.includes('.'));
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(`${folder}/cache/${name}`, 'base64')]));
}

export function recorder() {
  const notes: string[] = [];
  const warnings: string[] = [];
  const reporter = {
    ...silentReporter,
    note: (message: string) => void notes.push(message),
    warn: (message: string) => void warnings.push(message),
  };
  return { notes, warnings, reporter };
}
