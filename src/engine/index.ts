export { type AdaptOptions, type AdaptSummary, adaptProject } from './adapt.js';
export { type BuildOptions, type BuildSummary, buildProject } from './build.js';
export { type DocumentExplanation, explainFile } from './explain/file.js';
export { openSystem, type TranslateOptions, translateLines, translateStream } from './translate.js';
export type { LineTranslation } from './translate.task.js';
export { type TranslateFileOptions, translateFile } from './translate-file.js';
