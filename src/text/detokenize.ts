import { attachesByRule, spacingRoles, withoutJoiner } from './spacing.js';

/** Joins tokens, with a space before each one for which `attaches` is false. */
export function joinTokens(tokens: readonly string[], attaches: (at: number) => boolean): string {
  return tokens.map((token, at) => (at === 0 || attaches(at) ? '' : ' ') + withoutJoiner(token)).join('');
}

/** Normal text from tokens, spaced by the customs of the language. `@-@` joins its neighbours with a hyphen. */
export function detokenize(tokens: readonly string[], language: string): string {
  const roles = spacingRoles(tokens, language);
  return joinTokens(tokens, (at) => attachesByRule(roles[at - 1], roles[at], language));
}
