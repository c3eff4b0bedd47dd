import type { Change, Draft } from '../../backend.js';

const SENTENCES_CITED = 3;

/** The stretches in which two texts differ, around their longest common subsequence of words. */
function differences(old: string[], fresh: string[]): [string[], string[]][] {
  const common = Array.from({ length: old.length + 1 }, () => new Int32Array(fresh.length + 1));
  for (let from = old.length - 1; from >= 0; from--) {
    for (let to = fresh.length - 1; to >= 0; to--) {
      const apart = Math.max(common[from + 1][to], common[from][to + 1]);
      common[from][to] = old[from] === fresh[to] ? common[from + 1][to + 1] + 1 : apart;
    }
  }
  const stretches: [string[], string[]][] = [[[], []]];
  for (let [from, to] = [0, 0]; from < old.length || to < fresh.length; ) {
    const [removed, added] = stretches[stretches.length - 1];
    if (old[from] === fresh[to]) {
      stretches.push([[], []]);
      [from, to] = [from + 1, to + 1];
    } else if (to === fresh.length || (from < old.length && common[from + 1][to] >= common[from][to + 1])) {
      removed.push(old[from++]);
    } else added.push(fresh[to++]);
  }
  return stretches.filter(([removed, added]) => removed.length + added.length > 0);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** What steering changed in one sentence, with the training sentences that have most of the new words. */
export function changesOf(plain: string, steered: string, { evidence }: Draft): Change[] {
  const { neighbours = [], options = [] } = evidence ?? {};
  const cited = [...neighbours, ...options].flatMap(({ text, sentence }) =>
    sentence === undefined ? [] : { sentence, words: new Set(wordsOf(text)) },
  );
  return differences(plain.split(' '), steered.split(' ')).map(([removed, added]) => {
    const words = wordsOf(added.join(' '));
    const counts = cited.map((each) => words.filter((word) => each.words.has(word)).length);
    const most = Math.max(1, ...counts);
    const sentences = new Set(cited.filter((_, at) => counts[at] === most).map(({ sentence }) => sentence));
    return { plain: removed.join(' '), steered: added.join(' '), sentences: [...sentences].slice(0, SENTENCES_CITED) };
  });
}
