import { maxBy } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { sumBy } from '../core/numbers.js';
import { collect } from '../core/read.js';
import type { Engine, LineTranslation, TranslateOptions } from '../engine/engine.js';
import { type OpenSystemOptions, openSystem, translateLines } from '../engine/translate.js';
import { languageMatch } from '../formats/languages.js';
import { type Markup, openSnippet } from '../formats/snippets.js';
import type { LanguagePair } from '../formats/types.js';
import { detectLanguage } from '../text/detect-language.js';
import { parseLine } from '../text/segments/parse.js';
import type { Segment } from '../text/segments/segment.js';
import { openUpload, type Upload } from './uploads.js';

/** A project's engine, and the languages that it translates between. */
export interface Direction {
  from: string;
  to: string;
  folder: string;
  engine: Engine;
}

export interface TextOptions extends Markup, Pick<TranslateOptions, 'terms' | 'nBest' | 'explain' | 'minConfidence'> {
  /** Text around them, which is adapted to and not returned. */
  context?: string;
  /** Pairs that were learnt under this id count most. */
  document?: string;
}

export interface TranslatedText {
  text: string;
  segments: (LineTranslation & { source: Segment })[];
}

/** In characters. More than this is drafted on a thread, so that single sentences do not wait for it. */
const LONGEST_IN_PLACE = 2000;
const LONGEST_CONTEXT = 1500;

const fit = (wanted: string | undefined, served: string): number =>
  wanted === undefined ? 1 : languageMatch(wanted, served);

/** What every protocol does with the engines. */
export class Service {
  /** Of all the source text since the start. */
  characters: number = 0;

  private constructor(readonly directions: Direction[]) {}

  static async open(folders: string[], options: OpenSystemOptions): Promise<Service> {
    const service = new Service([]);
    try {
      if (folders.length === 0) throw new UsageError('name a project to serve');
      for (const folder of folders) await service.add(folder, await openSystem(folder, options));
      return service;
    } catch (error) {
      await service.close();
      throw error;
    }
  }

  /** With no `from`, the language of `text` chooses among the projects that translate into `to`. */
  find({ from, to }: LanguagePair, text: string = ''): Direction | undefined {
    const fitting = this.fitting({ from, to });
    if (fitting.length <= 1) return fitting[0];
    const source = from ?? detectLanguage(text);
    return maxBy(fitting, (each) => 4 * fit(source, each.from) + fit(to, each.to));
  }

  direction(languages: LanguagePair, text?: string): Direction {
    const found = this.find(languages, text);
    if (found) return found;
    const served = this.directions.map(({ from, to }) => `${from} to ${to}`).join(', ');
    throw new UsageError(`this server translates ${served}, not ${languages.from ?? 'auto'} to ${languages.to}`);
  }

  /** A pair that is stored stays, so its project is never guessed. */
  directionToTeach(languages: LanguagePair): Direction {
    const direction = this.direction(languages);
    const isRival = (side: 'from' | 'to', other: Direction): boolean =>
      languages[side] === undefined && other[side] !== direction[side];
    if (this.fitting(languages).some((other) => isRival('from', other) || isRival('to', other))) {
      throw new UsageError('name both languages, since several projects would fit');
    }
    return direction;
  }

  /** Weblate accepts a server only if it answers this request, whatever languages it lists. */
  isWeblateProbe(languages: LanguagePair, texts: string[]): boolean {
    return /^en de test$/i.test(`${languages.from} ${languages.to} ${texts}`) && !this.find(languages);
  }

  /** Translates texts as one document. */
  async translateTexts(direction: Direction, texts: string[], options: TextOptions = {}): Promise<TranslatedText[]> {
    const snippets = texts.map((text) => openSnippet(text, direction, options));
    const sources = snippets.flatMap(({ segments }) => segments);
    const context = options.context ? [parseLine(options.context.slice(0, LONGEST_CONTEXT).replace(/\s+/g, ' '))] : [];
    const translations = await this.translateSegments(direction, [...context, ...sources], options);
    let next = context.length;
    return snippets.map(({ segments, render }) => {
      const own = segments.map((source) => ({ ...translations[next++], source }));
      return { text: render(own), segments: own };
    });
  }

  /** Reads a file at once, so that a fault in it is known before the work, which `translate` starts. */
  async openFile(
    direction: Direction,
    upload: Upload,
    options: TextOptions = {},
  ): Promise<{ translate(): Promise<Upload> }> {
    const { segments, render } = await openUpload(upload, direction);
    const translate = async (): Promise<Upload> => {
      const translations = await this.translateSegments(direction, segments, options);
      return { name: upload.name, bytes: Buffer.from(render(translations)) };
    };
    return { translate };
  }

  async translateSegments(
    { engine }: Direction,
    segments: Segment[],
    { terms, nBest, explain, minConfidence, document = '' }: TextOptions = {},
  ): Promise<LineTranslation[]> {
    const lines = segments.map(({ text }) => text);
    const characters = sumBy(lines, ({ length }) => length);
    this.characters += characters;
    const options = { terms, nBest, explain, minConfidence, inBackground: characters > LONGEST_IN_PLACE };
    const passages = engine.translate([{ lines, segments, marks: lines.map(() => ({ id: document })) }], options);
    return (await collect(passages)).flatMap(({ translations }) => translations);
  }

  async close(): Promise<void> {
    for (const { engine } of this.directions) await engine.close();
  }

  private fitting({ from, to }: LanguagePair): Direction[] {
    return this.directions.filter((each) => fit(from, each.from) * fit(to, each.to) > 0);
  }

  private async add(folder: string, engine: Engine): Promise<void> {
    const { project, sides } = engine.system;
    const [from, to] = [sides.source.language, sides.target.language];
    const rival = this.directions.find((each) => languageMatch(each.from, from) + languageMatch(each.to, to) === 6);
    this.directions.push({ from, to, folder, engine });
    if (project === undefined) throw new UsageError(`${folder} is not a project, so its languages are not known`);
    if (rival) throw new UsageError(`${rival.folder} and ${folder} both translate ${from} to ${to}; serve them apart`);
    await translateLines(engine, ['warm']);
  }
}
