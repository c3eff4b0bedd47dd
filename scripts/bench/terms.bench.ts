import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildProject, closeSystem, extractTerms, openSystem, readCorpus, scoreTexts, translateLines } from 'genrewise';
import { type BenchRow, measureCall, sharedData } from './harness.js';

interface Pair {
  source: string;
  target: string;
}

const percent = (outcomes: boolean[]): string =>
  `${((100 * outcomes.filter(Boolean).length) / outcomes.length).toFixed(1)}% of ${outcomes.length}`;
const plain = (text: string): string => text.replace(/\(_\w\)|_(?=\p{L})/u, '').replaceAll('ё', 'е');
const whole = (pattern: string): RegExp => new RegExp(`(?<!\\p{L})${pattern}(?!\\p{L})`, 'iu');
const literal = (text: string): string => plain(text).replace(/[^\p{L}\d ]/gu, '.');
const inEnglish = (term: string): RegExp => whole(`${literal(term)}(?:e?s)?`);

/** Any words that start as the term's do, so that the product's own morphology is not the judge. */
function inAnyForm(term: string, language: string): RegExp {
  if (/^(?:ja|zh)/.test(language)) return new RegExp(literal(term), 'iu');
  const words = term.split(/[ -]/).map((word) => `${literal(word).slice(0, Math.max(3, word.length - 2))}\\p{L}{0,5}`);
  return whole(words.join('[ -]'));
}

async function pairsOf(path: string, to: string): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for await (const batch of readCorpus(path, { from: 'en', to })) {
    for (const { source, target } of batch) pairs.push({ source: plain(source), target: plain(target) });
  }
  return pairs;
}

/** For each term that the pairs have: whether at least half of them translate it so. */
function agreement(terms: Pair[], pairs: Pair[], to: string): boolean[] {
  return terms.flatMap((term) => {
    const [source, target] = [inEnglish(term.source), inAnyForm(term.target, to)];
    const uses = pairs.filter((pair) => source.test(pair.source));
    return uses.length === 0 ? [] : 2 * uses.filter((pair) => target.test(pair.target)).length >= uses.length;
  });
}

/** Enforces terms drawn from the references, and compares their forms with those of the references. */
async function insertion(scratch: string, memory: string[], pairs: Pair[], to: string): Promise<string> {
  const options = { from: 'en', to, threads: 1 };
  const [project, references] = [join(scratch, to), join(scratch, `${to}.jsonl`)];
  await buildProject(project, memory, { ...options, dev: [sharedData('l10n', to, 'dev.po.gz')] });
  writeFileSync(references, pairs.map((pair) => JSON.stringify(pair)).join('\n'));
  const terms = await extractTerms([references], { ...options, top: 150 });
  const system = await openSystem(project, options);
  const sources = pairs.map(({ source }) => source);
  const systems = [];
  for (const enforced of [[], terms]) {
    const lines = (await translateLines(system, sources, { terms: enforced })).map(({ text }) => plain(text));
    systems.push({ name: String(enforced.length), lines });
  }
  await closeSystem(system);
  const { lines } = systems[1];
  const uses = pairs.flatMap(({ source, target }, line) => {
    const found = terms.filter((term) => inEnglish(term.source).test(source));
    const longest = found.filter(
      (term) => !found.some((other) => other !== term && other.source.includes(term.source)),
    );
    return longest.flatMap((term) => {
      const pattern = inAnyForm(term.target, to);
      const form = pattern.exec(target)?.[0];
      return form ? [{ isUsed: pattern.test(lines[line]), isSame: whole(literal(form)).test(lines[line]) }] : [];
    });
  });
  const scores = await scoreTexts(systems, [pairs.map(({ target }) => target)], { threads: 1 });
  const [used, same] = [percent(uses.map(({ isUsed }) => isUsed)), percent(uses.map(({ isSame }) => isSame))];
  return `used ${used}, same form ${same}, chrF ${scores.systems.map(({ chrf }) => chrf?.toFixed(1)).join(' to ')}`;
}

export default async function* benchmark(scratch: string): AsyncIterable<BenchRow> {
  for (const to of ['fr', 'ru', 'pl', 'ja', 'zh_CN']) {
    const memory = readdirSync(sharedData('l10n', to, 'memory')).map((name) => sharedData('l10n', to, 'memory', name));
    const pairs = await pairsOf(sharedData('l10n', to, 'test.po.gz'), to);
    let remark = '';
    const extracting = await measureCall(async () => {
      remark = `${percent(agreement(await extractTerms(memory, { from: 'en', to }), pairs, to))} agree`;
    });
    yield { work: `extractTerms, ${to}`, ours: extracting, remark };
    if (to !== 'fr' && to !== 'ru') continue;
    const translating = await measureCall(async () => {
      remark = await insertion(scratch, memory, pairs, to);
    });
    yield { work: `build, and translate with a glossary, ${to}`, ours: translating, remark };
  }
}
