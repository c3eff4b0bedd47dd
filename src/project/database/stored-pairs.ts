import type { Statement } from 'better-sqlite3';
import { flatten } from '../../formats/spacing.js';
import { type Content, textOfContent } from '../../text/segments/segment.js';
import type { Project, Side } from './project.js';

/** schema.sql explains these. */
export type MemoryOrigin = 'confirmed' | 'bulk' | 'learning' | 'learnt';

/** A pair as the translation memory sees it. */
export interface StoredPair {
  id: number;
  corpus: number;
  /** One line each, without tags. */
  source: string;
  target: string;
  isTooLong: 0 | 1;
  /** Null for unmarked text. */
  document: string | null;
  /** Null for a dictionary's entry. */
  origin: MemoryOrigin | null;
  /** Higher for a newer pair, and the same for all pairs of one import. */
  age: number;
  key: string | null;
  context: string | null;
  pluralCount: number | null;
  /** JSON, where the file had more than those lines. */
  contents: string | null;
}

const SELECT_PAIRS = `
  SELECT s.id, d.corpus_id AS corpus, s.source, s.target, s.skipped IS 'long' AS isTooLong, iif(is_window AND part = 1, NULL, d.name) AS document,
    origin, iif(origin LIKE 'learn%', s.id, imported_after + 1) AS age, key, context, plural_count AS pluralCount, contents
  FROM segments s JOIN documents d ON d.id = s.document_id
  LEFT JOIN memories m ON m.corpus_id = d.corpus_id LEFT JOIN deliveries ON segment_id = s.id
  WHERE s.skipped IS NOT 'empty'`;
const IN_CORPORA = 'd.corpus_id IN (SELECT value FROM json_each(?))';

/** Both sides as they were delivered, unless the segment has been edited since. */
export function contentsOf({ source, target, contents }: StoredPair): Record<Side, Content> {
  const delivered = contents === null ? undefined : (JSON.parse(contents) as Record<Side, Content>);
  const isCurrent = delivered && flatten(textOfContent(delivered.target)) === flatten(target);
  return isCurrent ? delivered : { source: [source], target: [target] };
}

/** Reads a project's pairs for its translation memory. */
export class StoredPairs {
  private readonly byId: Statement<[number], StoredPair>;

  constructor(private readonly project: Project) {
    this.byId = project.db.prepare(`${SELECT_PAIRS} AND s.id = ?`);
  }

  /** Undefined if it was removed. */
  get(id: number): StoredPair | undefined {
    return this.byId.get(id);
  }

  /** The last `most` pairs of these corpora, oldest first. */
  latestOf(corpora: number[], most: number): StoredPair[] {
    const select = this.project.db.prepare(`${SELECT_PAIRS} AND ${IN_CORPORA} ORDER BY s.id DESC LIMIT ?`);
    return select.all(JSON.stringify(corpora), most).reverse() as StoredPair[];
  }

  /** The last `most` pairs that have one plural form, oldest first. */
  withPluralCount(count: number, most: number): StoredPair[] {
    const select = this.project.db.prepare(`${SELECT_PAIRS} AND plural_count = ? ORDER BY segment_id DESC LIMIT ?`);
    return select.all(count, most).reverse() as StoredPair[];
  }
}
