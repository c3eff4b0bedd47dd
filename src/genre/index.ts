export type { GenreShare } from './census.js';
export type { StyleGroup } from './discover.js';
export type { GenreEvidence } from './evidence.js';
export { type LearnedGenres, type LearnGenresOptions, learnGenres } from './learn.js';
export { loadTagger, type TaggerModel, UNKNOWN_GENRE } from './model.js';
export { type TagOptions, type TagResult, tagDocuments } from './tag.js';
export type { GenreTag, TagFormat } from './tag-formats.js';
export { type GenreJudgement, GenreTagger } from './tagger.js';
export type { GenreScore, GenreValidation } from './validation.js';
