import { linkSource, linkTarget, type Rows, rowCount } from '../../src/core/rows.js';
import { vocabularySize } from '../../src/core/vocabulary.js';
import type { Bitext } from '../../src/models/alignment/word-types.js';

/** t(target word | source word). Source word `s` owns `starts[s] … starts[s + 1]`, likeliest first. */
export interface LexicalTable {
  starts: Int32Array;
  targets: Int32Array;
  probabilities: Float32Array;
}

function forEachLink({ source, target }: Bitext, links: Rows, visit: (source: number, target: number) => void): void {
  for (let pair = 0; pair < rowCount(links); pair++) {
    for (let at = links.starts[pair]; at < links.starts[pair + 1]; at++) {
      visit(
        source.values[source.starts[pair] + linkSource(links.values[at])],
        target.values[target.starts[pair] + linkTarget(links.values[at])],
      );
    }
  }
}

/** Relative frequencies of the links of `bitext`, over its own word ids rather than the aligner's types. */
export function lexicalTableOf(bitext: Bitext, links: Rows): LexicalTable {
  const words = vocabularySize(bitext.sourceVocabulary);
  const firstLink = new Int32Array(words + 1);
  forEachLink(bitext, links, (source) => firstLink[source + 1]++);
  for (let word = 0; word < words; word++) firstLink[word + 1] += firstLink[word];
  const next = firstLink.slice();
  const targets = new Int32Array(links.values.length);
  forEachLink(bitext, links, (source, target) => {
    targets[next[source]++] = target;
  });

  const starts = new Int32Array(words + 1);
  const probabilities = new Float32Array(targets.length);
  const counts = new Int32Array(vocabularySize(bitext.targetVocabulary));
  let size = 0;
  for (let word = 0; word < words; word++) {
    const linked = targets.subarray(firstLink[word], firstLink[word + 1]);
    const distinct = linked.filter((target) => counts[target]++ === 0);
    for (const target of distinct.sort((first, second) => counts[second] - counts[first] || first - second)) {
      targets[size] = target;
      probabilities[size++] = counts[target] / linked.length;
      counts[target] = 0;
    }
    starts[word + 1] = size;
  }
  return { starts, targets: targets.slice(0, size), probabilities: probabilities.slice(0, size) };
}
