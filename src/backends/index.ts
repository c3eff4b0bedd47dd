export { buildShortlist, type ShortlistOptions, type ShortlistSummary } from './neural/shortlist/build.js';
export { METHOD_NAMES, type MethodName } from './phrase/methods.js';
