export { type AdaptOptions, type AdaptSummary, adaptProject } from './adapt.js';
export { type BuildOptions, type BuildSummary, buildProject } from './build.js';
export { type ExportOptions, type ExportSummary, exportProject } from './export.js';
export { METHOD_NAMES, type MethodName } from './methods.js';
export type { LoadedSystem } from './system.js';
export { openSystem, type TranslateOptions, translateLines, translateStream } from './translate.js';
export type { LineTranslation } from './translate.task.js';
export { type TranslateFileOptions, translateFile } from './translate-file.js';
