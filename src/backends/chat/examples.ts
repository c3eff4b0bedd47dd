import { openProject, type Project } from '../../project/database/project.js';
import { StoredPairs } from '../../project/database/stored-pairs.js';
import { modelText, translationModelText } from '../../text/segments/model-text.js';
import type { SourceSegment } from '../backend.js';
import { fitsPrompt, type Pair } from './prompt.js';
import { ExampleRanking } from './ranking.js';
import type { ChatSystem } from './system.js';

const EXAMPLES = 8;
const MOST_LEARNT = 3;
const MOST_NEAR_MATCHES = 1;

/** Chooses the stored pairs to show with a segment. */
export class Examples {
  private readonly project: Project;
  private readonly stored: StoredPairs;
  private readonly ranking: ExampleRanking;

  constructor(system: ChatSystem) {
    this.project = openProject(system.project);
    this.stored = new StoredPairs(this.project);
    this.ranking = new ExampleRanking(system);
  }

  /** The function that it returns takes a segment and its phrase draft, and lists the most telling pair first. */
  forDocument(segments: SourceSegment[]): (segment: SourceSegment, draft: string) => Pair[] {
    const likeness = this.ranking.likenessTo(segments.map(({ text }) => text));
    return (segment, draft) => {
      // A source is shown once, so a correction hides the pair that it corrects.
      const chosen = new Map<string, Pair>();
      for (const pair of this.candidates(segment, draft, likeness)) {
        if (fitsPrompt(pair) && !chosen.has(pair.source)) chosen.set(pair.source, pair);
        if (chosen.size === EXAMPLES) break;
      }
      return [...chosen.values()];
    };
  }

  close(): void {
    this.project.close();
  }

  private *candidates({ text, examples }: SourceSegment, draft: string, likeness: Float32Array): Generator<Pair> {
    // The memory is switched off.
    if (!examples) return;
    const closestFirst = examples.toSorted((one, other) => other.match - one.match);
    yield* closestFirst.filter(({ kind }) => kind !== 'trained').slice(0, MOST_LEARNT);
    yield* closestFirst.filter(({ kind }) => kind === 'trained').slice(0, MOST_NEAR_MATCHES);
    for (const id of this.ranking.rank({ source: text, target: draft }, likeness)) {
      // The text comes from the database, so none is sent that has been removed.
      const pair = this.stored.get(id);
      if (pair) yield { source: modelText(pair.source), target: translationModelText(pair.target, () => pair.source) };
    }
  }
}
