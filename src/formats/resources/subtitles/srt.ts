import { collect } from '../../../core/read.js';
import { readCues, SUBTITLE_MARKUP } from '../../readers/srt.js';
import type { ResourceFile } from '../file.js';
import { addCues, type CueSyntax } from './cues.js';

const SRT: CueSyntax = {
  markup: SUBTITLE_MARKUP,
  decode: (text) => text,
  // SRT has no escapes, so what would be read as styling or a timing gets other characters.
  encode: (text) => text.replace(SUBTITLE_MARKUP, (tag) => `‹${tag.slice(1, -1)}›`).replace(/-->/g, '→'),
};

export async function parseSrt(file: ResourceFile): Promise<void> {
  addCues(file, await collect(readCues(file.input)), SRT);
}
