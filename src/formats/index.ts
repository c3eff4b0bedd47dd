export { type ConvertOptions, convertCorpus } from './convert.js';
export { readCorpus } from './corpus.js';
export { type DocumentOptions, readDocuments } from './documents.js';
export { type GlossaryEntry, readGlossary, readTermBase } from './glossary.js';
export { readSegments, type SegmentOptions, type Segments } from './marks.js';
export type { CorpusOptions, DocumentMark, Pair, TextDocument } from './types.js';
export { type CorpusFormat, type WriteCorpusOptions, type WrittenCorpus, writeCorpus } from './write-corpus.js';
