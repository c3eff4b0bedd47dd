import { groupBy } from '../../src/core/collections.js';

export interface LinkedPair {
  source: string[];
  target: string[];
  links: number[][];
}

const MAX_PHRASE = 7;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const spansOf = (words: string[]) =>
  words.flatMap((_, first) => words.slice(first, first + MAX_PHRASE).map((_, more) => [first, first + more]));
const turned = ({ source, target, links }: LinkedPair) => ({
  source: target,
  target: source,
  links: links.map((link) => link.toReversed()),
});

/** Each target word with the source words that it is linked to, or else with NULL. */
const partnersOf = ({ source, target, links }: LinkedPair) =>
  target.map((word, at) => {
    const partners = links.filter(([, to]) => to === at).map(([from]) => source[from]);
    return { word, partners: partners.length > 0 ? partners : ['NULL'] };
  });

/** The lexical weight of a phrase pair's target, given its source (Koehn, Och and Marcu 2003). */
function lexicalWeigher(corpus: LinkedPair[]) {
  const events = corpus.flatMap((pair) => [
    ...partnersOf(pair).flatMap(({ word, partners }) => partners.map((partner) => [partner, word])),
    ...partnersOf(turned(pair)).flatMap(({ word, partners }) => (partners[0] === 'NULL' ? [[word, 'NULL']] : [])),
  ]);
  const given = groupBy(events, ([source]) => source);
  const probability = (word: string, source: string) =>
    given.get(source).filter(([, target]) => target === word).length / given.get(source).length;
  return (pair: LinkedPair) =>
    partnersOf(pair).reduce(
      (product, { word, partners }) => product * mean(partners.map((p) => probability(word, p))),
      1,
    );
}

function occurrencesIn({ source, target, links }: LinkedPair) {
  const points = new Set([...links, [-1, -1], [source.length, target.length]].map(String));
  const orientation = (straight: number, swapped: number, at: number) => {
    const [isStraight, isSwapped] = [straight, swapped].map((from) => points.has(`${from},${at}`));
    return isStraight === isSwapped ? 'discontinuous' : isStraight ? 'monotone' : 'swap';
  };
  return spansOf(source).flatMap(([left, right]) =>
    spansOf(target).flatMap(([first, last]) => {
      const inside = links.filter(([from]) => left <= from && from <= right);
      if (inside.length === 0 || `${inside}` !== `${links.filter(([, to]) => first <= to && to <= last)}`) return [];
      return {
        source: source.slice(left, right + 1),
        target: target.slice(first, last + 1),
        links: inside.map(([from, to]) => [from - left, to - first]),
        before: orientation(left - 1, right + 1, first - 1),
        after: orientation(right + 1, left - 1, last + 1),
      };
    }),
  );
}

/** What `train-model.perl` computes for each pair, by trying every two spans. Keys are `source ||| target`. */
export function textbookTables(corpus: LinkedPair[]) {
  const occurrences = corpus.flatMap(occurrencesIn);
  const [bySource, byTarget] = ['source', 'target'].map((side) => groupBy(occurrences, (pair) => `${pair[side]}`));
  const [forward, backward] = [corpus, corpus.map(turned)].map(lexicalWeigher);
  const pairs = groupBy(occurrences, ({ source, target }) => `${source.join(' ')} ||| ${target.join(' ')}`);
  return [...pairs].map(([key, found]) => {
    const counts = [byTarget.get(`${found[0].target}`).length, bySource.get(`${found[0].source}`).length, found.length];
    const [commonest, next] = [...groupBy(found, ({ links }) => `${links}`).values()].sort(
      (a, b) => b.length - a.length,
    );
    const [pair] = commonest;
    const share = (side: string, kind: string) =>
      (found.filter((occurrence) => occurrence[side] === kind).length + 0.5) / (found.length + 1.5);
    return {
      key,
      counts,
      scores: [counts[2] / counts[0], backward(turned(pair)), counts[2] / counts[1], forward(pair)],
      links: pair.links.map((link) => link.join('-')),
      hasTiedLinks: next?.length === commonest.length,
      orientations: ['before', 'after'].flatMap((side) =>
        ['monotone', 'swap', 'discontinuous'].map((kind) => share(side, kind)),
      ),
    };
  });
}
