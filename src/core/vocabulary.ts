import { sharedCopy, withRoom } from './arrays.js';

/** A vocabulary as flat arrays, for model files and worker threads. */
export interface VocabularyData {
  /** UTF-16 units of all words, end to end. */
  units: Uint16Array;
  starts: Int32Array;
  /** Open-addressed table of word id + 1. */
  slots: Int32Array;
}

export const UNKNOWN_WORD = -1;

const HASH_BASIS = 0x811c9dc5 | 0;
const hashUnit = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);
const firstSlot = (hash: number, mask: number): number => (hash ^ (hash >>> 15)) & mask;

export const vocabularySize = (data: VocabularyData): number => data.starts.length - 1;

/** Numbers words from 0 in order of arrival. No id is reserved, so any text is an ordinary word. */
export class Vocabulary {
  size: number;
  private units: Uint16Array;
  private starts: Int32Array;
  private slots: Int32Array;
  private isBorrowed: boolean;

  /** Wraps `data` without copying. Adding a word leaves `data` untouched. */
  constructor(data?: VocabularyData) {
    this.units = data?.units ?? new Uint16Array(256);
    this.starts = data?.starts ?? new Int32Array(64);
    this.slots = data?.slots ?? new Int32Array(64);
    this.size = data ? vocabularySize(data) : 0;
    this.isBorrowed = data !== undefined;
  }

  /** The id of `text.slice(start, end)`, or `UNKNOWN_WORD`. */
  idOf(text: string, start: number = 0, end: number = text.length): number {
    return this.slots[this.slotOf(text, start, end)] - 1;
  }

  /** The id of `text.slice(start, end)`, which is added if new. */
  add(text: string, start: number = 0, end: number = text.length): number {
    const slot = this.slotOf(text, start, end);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    if (this.isBorrowed) this.slots = this.slots.slice();
    this.isBorrowed = false;
    let used = this.starts[this.size];
    this.units = withRoom(this.units, used + end - start);
    this.starts = withRoom(this.starts, this.size + 2);
    for (let at = start; at < end; at++) this.units[used++] = text.charCodeAt(at);
    this.starts[++this.size] = used;
    this.slots[slot] = this.size;
    if (this.size * 2 > this.slots.length) this.growSlots();
    return this.size - 1;
  }

  wordOf(id: number): string {
    let word = '';
    for (let at = this.starts[id]; at < this.starts[id + 1]; at++) word += String.fromCharCode(this.units[at]);
    return word;
  }

  /** Every word, by id. */
  words(): string[] {
    return Array.from({ length: this.size }, (_, id) => this.wordOf(id));
  }

  /** A snapshot on shared memory. */
  toData(): VocabularyData {
    return {
      units: sharedCopy(this.units, this.starts[this.size]),
      starts: sharedCopy(this.starts, this.size + 1),
      slots: sharedCopy(this.slots),
    };
  }

  private slotOf(text: string, start: number, end: number): number {
    const { units, starts, slots } = this;
    const mask = slots.length - 1;
    let hash = HASH_BASIS;
    for (let at = start; at < end; at++) hash = hashUnit(hash, text.charCodeAt(at));
    for (let slot = firstSlot(hash, mask); ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      const shift = starts[entry - 1] - start;
      if (starts[entry] !== end + shift) continue;
      let at = start;
      while (at < end && units[at + shift] === text.charCodeAt(at)) at++;
      if (at === end) return slot;
    }
  }

  private growSlots(): void {
    const slots = new Int32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      let hash = HASH_BASIS;
      for (let at = this.starts[id]; at < this.starts[id + 1]; at++) hash = hashUnit(hash, this.units[at]);
      let slot = firstSlot(hash, mask);
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
    this.slots = slots;
  }
}
