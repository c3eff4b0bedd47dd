import { type CommonOptions, silentReporter } from '../../core/options.js';
import { cutLongLine } from '../../formats/passages.js';
import { withoutMarkers } from '../../text/segments/segment.js';
import type { Backend, Draft, DraftRequest, SourceSegment } from '../backend.js';
import { Examples } from './examples.js';
import { ChatModel, type Outcome } from './model.js';
import { fitsPrompt, type Pair } from './prompt.js';
import { Renderings } from './renderings.js';
import type { ChatSystem } from './system.js';

const hasLetters = (text: string): boolean => /\p{L}/u.test(withoutMarkers(text));

const termsOf = ({ terms }: SourceSegment): Pair[] => [
  ...new Map(terms.map(({ source, target }) => [source, { source, target }])).values(),
];

/** The model's translation leads those of the phrase system. It has no score, so each is scored by its rank. */
function draftOf(source: string, phrase: Draft, outcome: Outcome | undefined, { nBest, explain }: DraftRequest): Draft {
  const text = outcome && 'text' in outcome ? outcome.text : phrase.text;
  const texts = [...new Set([text, ...(phrase.candidates ?? []).map((each) => each.text)])].slice(0, nBest);
  const candidates = nBest ? texts.map((each, at) => ({ text: each, features: [-at], score: -at })) : undefined;
  if (!outcome) return { ...phrase, candidates };
  if ('fault' in outcome) return { ...phrase, candidates, warnings: [`has the phrase draft, as ${outcome.fault}`] };
  return { text, score: 0, candidates, explanations: explain ? [{ source, text, phrases: [] }] : undefined };
}

/** A chat model that is shown what a project knows, with the phrase system behind it. */
export class ChatBackend implements Backend {
  private readonly model: ChatModel;
  private readonly examples: Examples;
  /** `verify` asks again for the segments that fail. They get the phrase system's candidates, at no further cost. */
  private readonly outcomes: WeakMap<SourceSegment, Outcome> = new WeakMap();

  constructor(
    private readonly system: ChatSystem,
    private readonly phrase: Backend,
    { reporter = silentReporter }: CommonOptions,
  ) {
    this.model = new ChatModel(system, reporter);
    this.examples = new Examples(system);
    reporter.note(`Sending text to ${system.model} at ${system.endpoint}`);
  }

  async draft(documents: SourceSegment[][], request: DraftRequest): Promise<Draft[][]> {
    const drafts = await this.phrase.draft(documents, request);
    for (const [at, segments] of documents.entries()) await this.translateDocument(segments, drafts[at]);
    return documents.map((segments, at) =>
      segments.map((segment, place) => draftOf(segment.text, drafts[at][place], this.outcomes.get(segment), request)),
    );
  }

  async close(): Promise<void> {
    this.model.close();
    this.examples.close();
  }

  /** In order, as each prompt shows what came before. */
  private async translateDocument(segments: SourceSegment[], drafts: Draft[]): Promise<void> {
    const examplesFor = this.examples.forDocument(segments);
    const renderings = new Renderings();
    for (const [at, segment] of segments.entries()) {
      const { text: source, isSettled } = segment;
      if (!hasLetters(source) || this.outcomes.has(segment)) continue;
      let target = isSettled ? segment.examples?.find((example) => example.source === source)?.target : undefined;
      if (!isSettled) {
        const examples = [...examplesFor(segment, drafts[at].text).reverse(), ...renderings.bearingOn(source)];
        const outcome = await this.translate(segment, examples);
        this.outcomes.set(segment, outcome);
        if ('text' in outcome) target = outcome.text;
      }
      if (target !== undefined && fitsPrompt({ source, target })) renderings.add({ source, target });
    }
  }

  private async translate(segment: SourceSegment, examples: Pair[]): Promise<Outcome> {
    const { source, target } = this.system.corpus;
    const setting = { from: source.preparation.language, to: target.preparation.language, terms: termsOf(segment) };
    const parts: string[] = [];
    for (const text of cutLongLine(segment.text)) {
      const outcome = await this.model.translate({ ...setting, examples, text });
      if ('fault' in outcome) return outcome;
      parts.push(outcome.text);
    }
    return { text: parts.join(' ') };
  }
}
