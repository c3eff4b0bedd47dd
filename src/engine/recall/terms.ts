import { wordKnowledgeOf } from '../../backends/phrase/word-knowledge.js';
import type { RequiredTerm } from '../../backends/required-terms.js';
import { Vocabulary } from '../../core/vocabulary.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { KnownForms } from '../../quality/terms/known-forms.js';
import { TermMatcher } from '../../quality/terms/matcher.js';
import type { System } from '../system.js';

/** A glossary, with what a system's corpus knows of the words on both sides. */
export class SystemGlossary extends TermMatcher {
  private readonly forms: KnownForms;

  constructor(terms: GlossaryEntry[], { sides, backend }: System) {
    const models = backend.kind === 'phrase' ? backend.system : backend.kind === 'steered' ? backend.phrase : undefined;
    super(terms, { from: sides.source.language, to: sides.target.language }, models && wordKnowledgeOf(models));
    this.forms = new KnownForms(this.languages, models && (() => new Vocabulary(models.target.vocabulary).words()));
  }

  /** The terms that a translation of `text` must hold. */
  requiredBy(text: string): RequiredTerm[] {
    return this.termsIn(text).flatMap((match) => {
      const { source, start, end, particle, allowed } = match;
      if (allowed.length === 0) return [];
      return [{ ...allowed[0], source, start, end, particle, forms: this.forms.formsFor(match) }];
    });
  }
}
