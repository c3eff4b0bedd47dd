export { type AdaptTableOptions, type AdaptTableSummary, adaptTable } from './adapt-table/adapt-table.js';
export { type ExportOptions, type ExportSummary, exportProject } from './export/export.js';
