import { silentReporter } from '../../src/core/options.js';
import { collect } from '../../src/core/read.js';
import { readCorpus } from '../../src/formats/corpus.js';
import { folderWith } from '../support/index.js';

export const DE_EN = { from: 'de', to: 'en' };

export const fileWith = (name: string, content: string | Uint8Array) => folderWith({ [name]: content })(name);

export const pairsIn = (path: string, options: object = DE_EN) => collect(readCorpus(path, options));

export const textsIn = async (path: string, options: object = DE_EN) =>
  (await pairsIn(path, options)).map(({ source, target }) => [source, target]);

export function listeningReporter() {
  const heard: string[] = [];
  const hear = (message: string) => heard.push(message);
  return { heard, reporter: { ...silentReporter, note: hear, warn: hear } };
}

export const tmxWith = (...units: Record<string, string>[]) =>
  `<?xml version="1.0"?>\n<tmx version="1.4"><header srclang="*all*"/><body>\n${units
    .map((unit) => Object.entries(unit).map(([tag, text]) => `<tuv xml:lang="${tag}"><seg>${text}</seg></tuv>`))
    .map((variants) => `<tu>${variants.join('')}</tu>\n`)
    .join('')}</body></tmx>\n`;
