import { sum } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import { wordCosines } from '../../genre/vsm/word-space.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import type { Project } from '../database/project.js';
import { corpusSide } from '../training/corpus.js';
import { documentSpaces } from '../training/document-spaces.js';

/** With no label, the in-domain text is this share of the training words. */
const IN_DOMAIN_SHARE = 0.25;

/** Each sample document ranks the training documents, and those with the best ranks are taken. */
export async function documentsLike(
  project: Project,
  sample: { source: string[] }[],
  options: CommonOptions,
): Promise<Set<number>> {
  const { words, documentWords } = await documentSpaces(project, options);
  const reader = new SourceReader(await corpusSide(project, 'source', options));
  const cosines = new Float32Array(words.documentCount);
  const likeness = new Float64Array(words.documentCount);
  for (const { source } of sample) {
    const text = joinWords(source.map((line) => reader.read(line)));
    wordCosines(words, text, cosines);
    const total = cosines.reduce((sum, cosine) => sum + cosine ** 3, Number.MIN_VALUE);
    cosines.forEach((cosine, document) => {
      likeness[document] += (text.length * cosine ** 3) / total;
    });
  }
  let room = IN_DOMAIN_SHARE * sum(documentWords);
  const chosen = new Set<number>();
  for (const document of [...likeness.keys()].sort((one, other) => likeness[other] - likeness[one])) {
    if (room <= 0) break;
    chosen.add(document);
    room -= documentWords[document];
  }
  return chosen;
}
