import { InputError, UsageError } from '../../core/errors.js';
import { languageMatch, SIBLING_REGIONS } from '../../formats/languages.js';
import type { Project } from './project.js';

/** `en` agrees with `en-GB`, but `zh-Hans` does not with `zh-Hant`. */
const agree = (first: string, second: string): boolean => languageMatch(first, second) > SIBLING_REGIONS;

/** Gives a new project its languages and tokenisation, or checks that an import has those of the project. */
export function settleLanguages(
  project: Project,
  { from, to, tokenized = false }: { from?: string; to?: string; tokenized?: boolean },
): void {
  if (!project.hasLanguages) {
    if (!from || !to) throw new UsageError('a new project needs its languages: give --from and --to');
    project.db
      .prepare('UPDATE project SET source_language = ?, target_language = ?, tokenized = ?')
      .run(from, to, +tokenized);
    return;
  }
  const { source, target } = project.languages;
  const place = { file: project.folder };
  if (!agree(from ?? source, source) || !agree(to ?? target, target)) {
    throw new InputError(
      `the project translates ${source} to ${target}, not ${from ?? source} to ${to ?? target}`,
      place,
    );
  }
  if (tokenized !== project.tokenized) {
    const fault = tokenized
      ? 'raw text, so tokenised text cannot join it'
      : 'tokenised text, so imports need --tokenized';
    throw new InputError(`the project holds ${fault}`, place);
  }
}
