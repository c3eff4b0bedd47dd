import type { Reporter } from '../../core/options.js';
import { scanTokens } from '../../text/tokenize.js';
import type { Project, Side } from '../database/project.js';
import { listSystems, removeSystem, saveSystem } from '../database/systems.js';

/** What a recipe keeps of its dev text. */
interface RecipeText {
  sample?: Record<Side, string[]>[];
  genreAxes?: { words: string[] };
}

/** Takes out of the systems the lines of these documents, a JSON list of ids, and the words that only they have. */
export function removeFromRecipes(project: Project, documentIds: string, reporter: Reporter): void {
  const systems = listSystems<RecipeText>(project);
  if (systems.length === 0) return;
  const language = project.languages.source;
  const sources = project.db
    .prepare<[string, number], string>(
      'SELECT source FROM segments WHERE (document_id IN (SELECT value FROM json_each(?))) = ?',
    )
    .pluck();
  const eachWord = (line: string, visit: (word: string) => void): void =>
    scanTokens(line, language, (start, end) => visit(line.slice(start, end).toLowerCase()));
  const sampled = new Set(systems.flatMap(({ recipe }) => recipe.sample?.flatMap(({ source }) => source) ?? []));
  const axisWords = new Set(systems.flatMap(({ recipe }) => recipe.genreAxes?.words ?? []));
  const [lines, words] = [new Set<string>(), new Set<string>()];
  for (const line of sources.iterate(documentIds, 1)) {
    if (sampled.has(line)) lines.add(line);
    eachWord(line, (word) => axisWords.has(word) && words.add(word));
  }
  for (const line of sources.iterate(documentIds, 0)) {
    if (words.size === 0) break;
    eachWord(line, (word) => words.delete(word));
  }

  for (const system of systems) {
    const { name, recipe } = system;
    // A blank matches no token, and keeps the other words in line with their loadings.
    if (recipe.genreAxes) recipe.genreAxes.words = recipe.genreAxes.words.map((word) => (words.has(word) ? '' : word));
    recipe.sample &&= recipe.sample
      .map(({ source, target }) => ({
        source: source.filter((line) => !lines.has(line)),
        target: target.filter((_, at) => !lines.has(source[at])),
      }))
      .filter(({ source }) => source.length > 0);
    if (recipe.sample?.length === 0) {
      removeSystem(project, name);
      reporter.warn(`the system "${name}" was adapted to this text alone, and is removed with it`);
    } else saveSystem(project, system);
  }
}
