import { silentReporter } from '../../src/core/options.js';
import { collect } from '../../src/core/read.js';
import { readCorpus } from '../../src/formats/corpus.js';
import { openTranslatable } from '../../src/formats/translatable.js';
import { joinPieces, piecesOf } from '../../src/text/segments/pieces.js';
import { writeTranslation } from '../../src/text/segments/write.js';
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

/**
 * Opens a resource file. `render` takes what a backend would answer for each segment: coded text, a list if the segment
 * has several pieces, or undefined to leave it untranslated. `copy` answers as a backend that copies.
 */
export async function openToTranslate(
  name: string,
  content: string | Uint8Array,
  languages = { from: 'en', to: 'de' },
) {
  const file = await openTranslatable(fileWith(name, content), languages);
  if (!file) throw new Error(`${name} was not recognised`);
  const { segments } = file;
  const render = (...drafts: (string | string[] | undefined)[]) =>
    file.render(
      segments.map((segment, at) => {
        if (drafts[at] === undefined) return { problems: ['it was too hard'] };
        return { content: writeTranslation(segment, joinPieces(piecesOf(segment), [drafts[at]].flat()), languages.to) };
      }),
    );
  const copy = () => render(...segments.map((segment) => piecesOf(segment).map(({ text }) => text)));
  return { segments, texts: segments.map(({ text }) => text), render, copy };
}
