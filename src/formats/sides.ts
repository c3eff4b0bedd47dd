import { describePlace, InputError } from '../core/errors.js';
import type { Input } from './input.js';
import { languageMatch, SAME_TAG } from './languages.js';
import { withoutSiblingRegions } from './regions.js';
import type { LanguagePair, ReaderOptions, Role, Unit, Variant } from './types.js';
import { readUnits } from './units.js';

const MAX_LISTED_LANGUAGES = 30;

export interface Sides {
  unit: Unit;
  sources: Variant[];
  targets: Variant[];
}

/** The variants under the tag nearest to `wanted`, leaving out any that suit the `rival` language better. */
function inLanguage(variants: Variant[], wanted?: string, rival?: string): Variant[] {
  let best: Variant[] = [];
  let bestMatch = 0;
  for (const variant of variants) {
    const match = languageMatch(wanted, variant.language);
    if (match === 0 || match < languageMatch(rival, variant.language)) continue;
    if (match > bestMatch) [best, bestMatch] = [[variant], match];
    else if (languageMatch(best[0].language, variant.language) === SAME_TAG) best.push(variant);
  }
  return best;
}

/** A side that no tag settled: unlabelled text will do, and so will any one language if none was asked for. */
function remainingSide(variants: Variant[], wanted: string | undefined, role: Role): Variant[] {
  const open = variants.filter(({ language }) => language === undefined || wanted === undefined);
  const preferred = open.filter((variant) => variant.role === role);
  if (preferred.length > 0) return preferred;
  return open.every(({ language }) => language === open[0].language) ? open : [];
}

function chooseSides(unit: Unit, { from, to }: LanguagePair): Sides {
  const besides = (taken: Variant[]): Variant[] => unit.variants.filter((variant) => !taken.includes(variant));
  let sources = inLanguage(unit.variants, from, to);
  if (sources.length > 1 && languageMatch(to, sources[0].language) === languageMatch(from, sources[0].language)) {
    sources = [sources[0]];
  }
  let targets = inLanguage(besides(sources), to, from);
  if (sources.length === 0 && targets.length === 0) {
    const open = unit.variants.filter(({ language }) => language === undefined || from === undefined);
    const first = open.find(({ role }) => role === 'source') ?? open.find(({ role }) => role !== 'target');
    sources = first ? [first] : [];
  } else if (sources.length === 0) sources = remainingSide(besides(targets), from, 'source');
  if (targets.length === 0) targets = remainingSide(besides(sources), to, 'target');
  return { unit, sources, targets };
}

const isLabelledAlike = (first: Variant[], second: Variant[]): boolean =>
  first.length === second.length &&
  first.every(({ language, role }, at) => language === second[at].language && role === second[at].role);

/** Most units are labelled like the one before, and then have their sides in the same places. */
function sideChooser(languages: LanguagePair): (unit: Unit) => Sides {
  let labelled: Variant[] = [];
  let sourcePlaces: number[] = [];
  let targetPlaces: number[] = [];
  return (unit) => {
    const { variants } = unit;
    if (!isLabelledAlike(variants, labelled)) {
      const { sources, targets } = chooseSides(unit, languages);
      labelled = variants;
      sourcePlaces = sources.map((variant) => variants.indexOf(variant));
      targetPlaces = targets.map((variant) => variants.indexOf(variant));
    }
    return { unit, sources: sourcePlaces.map((at) => variants[at]), targets: targetPlaces.map((at) => variants[at]) };
  };
}

function inRole(variants: Variant[], role: Role): Variant[] {
  // Where no side is marked as the source, the first one is.
  const source = variants.find((variant) => variant.role === 'source') ?? variants[0];
  if (role === 'source' || (variants.length === 1 && !source.role)) return source ? [source] : [];
  return remainingSide(
    variants.filter((variant) => variant !== source),
    undefined,
    role,
  );
}

function oneSide(variants: Variant[], language: string | undefined, role: Role): Variant[] {
  if (variants[0]?.role === 'only') return variants.filter((variant) => variant.role === 'only');
  if (language === undefined) return inRole(variants, role);
  const labelled = inLanguage(variants, language);
  const preferred = labelled.filter((variant) => variant.role === role);
  if (preferred.length > 0) return preferred;
  return labelled.length > 0 ? labelled : remainingSide(variants, language, role);
}

/** The wordings of one side. With no language, or none on record, the `role` decides. */
export function chooseSide({ variants }: Unit, language: string | undefined, role: Role): Variant[] {
  const side = oneSide(variants, language, role);
  return side[0]?.isDraft && side[0].text === '' ? [] : side;
}

/** Notes the language tags in a file, to explain a request that finds nothing. */
export class LanguagesSeen {
  private readonly tags: Set<string> = new Set();

  add({ variants }: Unit): void {
    for (const { language } of variants) if (language && this.tags.size < MAX_LISTED_LANGUAGES) this.tags.add(language);
  }

  explain(problem: string, file: string): InputError {
    const found = this.tags.size === 0 ? '' : `; languages found: ${[...this.tags].join(', ')}`;
    return new InputError(problem + found, { file });
  }
}

const isFinished = (variants: Variant[]): boolean => variants.length > 0 && !variants[0].isDraft;

function describeLack(isMonolingual: boolean, { from, to }: LanguagePair): string {
  if (isMonolingual) {
    return 'holds one language only; give --from and --to, and name the two sides like a.de.srt and a.en.srt, or de/a.srt and en/a.srt';
  }
  if (from === undefined || to === undefined) return 'no translated pairs; choose two languages with --from and --to';
  return `no translated pairs of ${from} and ${to}`;
}

/** The units that have both languages, in either direction. A file with units but no such pair is an error. */
export async function* readSides(input: Input, options: ReaderOptions): AsyncGenerator<Sides[]> {
  const seen = new LanguagesSeen();
  const sidesOf = sideChooser(options);
  let [kept, skipped, firstSkipped, isMonolingual] = [0, 0, 0, true];
  for await (const units of withoutSiblingRegions(readUnits(input, options), options)) {
    const batch: Sides[] = [];
    for (const unit of units) {
      const sides = sidesOf(unit);
      if (isFinished(sides.sources) && isFinished(sides.targets)) batch.push(sides);
      else {
        seen.add(unit);
        isMonolingual &&= unit.variants[0]?.role === 'only';
        firstSkipped ||= unit.line;
        skipped++;
      }
    }
    kept += batch.length;
    if (batch.length > 0) yield batch;
  }
  if (skipped === 0) return;
  if (kept === 0) throw seen.explain(describeLack(isMonolingual, options), input.path);
  const reason = `for lack of a finished translation, the first at line ${firstSkipped}`;
  options.reporter?.note(`${describePlace(input.path)}: passed over ${skipped} of ${kept + skipped} units ${reason}`);
}
