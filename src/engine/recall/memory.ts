import { trimSpaces } from '../../formats/spacing.js';
import { type Project, withProject } from '../../project/database/project.js';
import type { GlossaryTerm } from '../../quality/terms/finder.js';
import { lowerCase } from '../../text/case.js';
import { Preparer } from '../../text/prepare.js';
import { type Content, type Segment, writeContent } from '../../text/segments/segment.js';
import { reuseTranslation } from '../../text/segments/write.js';
import type { Engine } from '../engine.js';

/** The human translations of each source that has any, the latest import first. */
function translationsOf({ db }: Project, sources: string[]): Map<string, string[]> {
  const rows = db.prepare<[string], { source: string; target: string }>(
    `SELECT source, target FROM segments s
     JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
     WHERE kind = 'human' AND s.skipped IS NOT 'empty' AND source IN (SELECT value FROM json_each(?))
     GROUP BY source, target ORDER BY max(s.id) DESC`,
  );
  const found = new Map<string, string[]>();
  for (const { source, target } of rows.iterate(JSON.stringify(sources))) {
    if (!found.get(source)?.push(target)) found.set(source, [target]);
  }
  return found;
}

/**
 * For each source, a translation of the very same text from the project, if one has its glossary terms. Among several
 * it takes the decoder's draft, which suits the document, or else the latest.
 */
export async function matchMemory(
  engine: Engine,
  segments: Segment[],
  drafts: { text: string }[],
  terms: GlossaryTerm[] = [],
): Promise<(Content | undefined)[]> {
  const { project: folder, sides } = engine.system;
  if (folder === undefined) return [];
  const sources = segments.map(({ content }) => trimSpaces(writeContent(content)));
  const memory = await withProject(folder, {}, (project) => translationsOf(project, sources));
  const finder = engine.termFinder(terms);
  const preparer = new Preparer(sides.target);
  const folded = (text: string): string => lowerCase(text, sides.target.language);
  return segments.map((segment, at) => {
    const [source, draft] = [sources[at], trimSpaces(drafts[at].text)];
    const known = memory.get(source);
    if (known === undefined) return undefined;
    const required = (finder?.termsIn(segment.text) ?? []).flatMap(({ target }) => preparer.prepare(target).surface);
    const allowed = known.filter((text) => required.every((word) => folded(text).includes(folded(word))));
    const target = allowed.includes(draft) ? draft : allowed.at(0);
    return target === undefined ? undefined : reuseTranslation(segment, { source: [source], target: [target] });
  });
}
