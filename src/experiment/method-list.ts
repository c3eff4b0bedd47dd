import { METHOD_NAMES, type MethodOptions, type Recipe, recipeOf, splitsDomains } from '../backends/phrase/methods.js';
import { checkOptions, oneOf } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { phraseMethodOf, SYSTEM_METHODS, type SystemMethod } from '../engine/systems/adapt.js';
import { SIMILARITIES, type SimilarityName } from '../genre/vsm/similarity.js';
import type { SpaceName } from '../genre/vsm/spaces.js';

/** One system of an experiment. */
export interface Variant {
  /** As it was asked for, such as `vsm:topic:target`. */
  name: string;
  /** `neural` is the plain model that `steered` steers. */
  method: SystemMethod | 'neural';
  options: MethodOptions;
  recipe: Recipe;
}

/** An experiment sends no text to a chat server. */
const METHODS = SYSTEM_METHODS.filter((name) => name !== 'chat');
const DEFAULT_METHODS = ['baseline', 'vsm', 'document'];
/** From no adaptation to the most. */
const ALL_METHODS = [...new Set(['baseline', ...METHOD_NAMES.filter((name) => name !== 'document'), 'document'])];

function vectorOptions(parts: string[]): MethodOptions {
  const options: MethodOptions = {};
  for (const part of parts) {
    if (part === 'source' || part === 'target') options.side = part;
    else if (Object.hasOwn(SIMILARITIES, part)) options.similarity = part as SimilarityName;
    else options.vectors = [...(options.vectors ?? []), ...(part.split('+') as SpaceName[])];
  }
  return options;
}

function variantOf(name: string, shared: MethodOptions): Variant {
  const [first, ...parts] = name.split(':');
  checkOptions({ methods: first }, { methods: oneOf([...METHODS, 'neural', 'all']) });
  if (first === 'all') throw new UsageError('"all" takes no options');
  if (name === 'neural') return { name, method: name, options: {}, recipe: { tables: [], languageModels: [] } };
  if (first === 'neural') throw new UsageError('the method neural takes no options');
  const method = first as SystemMethod;
  let own: MethodOptions = {};
  if (method === 'vsm') own = vectorOptions(parts);
  else if (parts.length > 0) {
    if (!splitsDomains(recipeOf(phraseMethodOf(method), {})))
      throw new UsageError(`the method ${method} takes no options`);
    own = { inDomain: parts.join(':') };
  }
  const options = { ...shared, ...own };
  return { name, method, options, recipe: recipeOf(phraseMethodOf(method), options) };
}

/** Reads a list such as `baseline`, `vsm:topic+genre:target`, `two-lms:news`. `shared` fills in what an entry leaves open. */
export function parseVariants(methods: string[] = DEFAULT_METHODS, shared: MethodOptions = {}): Variant[] {
  const { inDomain, vectors, side, similarity } = shared;
  const names = new Set(methods.flatMap((name) => (name === 'all' ? ALL_METHODS : [name])));
  const variants = [...names].map((name) => variantOf(name, { inDomain, vectors, side, similarity }));
  if (inDomain !== undefined && !variants.some(({ recipe }) => splitsDomains(recipe))) {
    throw new UsageError('--in-domain has no meaning for any of these methods');
  }
  if ((vectors ?? side ?? similarity) !== undefined && !variants.some(({ recipe }) => recipe.vectors)) {
    throw new UsageError('--vectors, --side and --similarity go with the method vsm');
  }
  return variants;
}
