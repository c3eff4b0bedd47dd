import { countEach } from '../../../core/collections.js';
import type { Floats, TensorData } from '../../../models/neural/onnx/session.js';
import type { Architecture } from './architecture.js';
import { cacheNames } from './graphs.js';

// The inputs of `buildDecoderStep`. Their buffers serve batch after batch, since fresh memory costs more than a copy.

type Inputs = Record<string, TensorData>;

/** Vector code sums whole groups of this many numbers in one order, so the amount of padding changes no bit. */
const PADDING_UNIT = 8;
/** A single row would be multiplied by other code, which rounds differently. */
const LEAST_SEATS = 2;
const UNSEEN = -1e30;

function withRoom(buffer: Float32Array, length: number): Float32Array {
  if (length <= buffer.length) return buffer;
  const larger = new Float32Array(Math.ceil(1.5 * length));
  larger.set(buffer);
  return larger;
}

/** The keys and values of a batch's sources. A sentence that has no hypotheses left gives up its place. */
export class SourceCache {
  private readonly buffers: Map<string, Float32Array>;
  /** The sentence in each place. */
  private sentences: number[] = [];
  private lengths: number[] = [];
  private width: number = 0;

  constructor(private readonly model: Architecture) {
    this.buffers = new Map(cacheNames(model).map((name) => [name, new Float32Array()]));
  }

  begin(lengths: number[]): void {
    this.lengths = lengths;
    this.sentences = [...lengths.keys()];
    this.width = PADDING_UNIT * Math.ceil(Math.max(...lengths) / PADDING_UNIT);
    const size = lengths.length * this.placeSize;
    for (const [name, buffer] of this.buffers) this.buffers.set(name, withRoom(buffer, size).fill(0, 0, size));
  }

  /** Takes the encoder's output for some sentences of one length. */
  store(sentences: number[], encoded: Record<string, Floats>): void {
    const { heads, headSize } = this.model;
    const size = this.lengths[sentences[0]] * headSize;
    for (const [name, buffer] of this.buffers) {
      for (let block = 0; block < sentences.length * heads; block++) {
        const start = sentences[Math.floor(block / heads)] * this.placeSize + (block % heads) * this.width * headSize;
        buffer.set(encoded[name].data.subarray(block * size, (block + 1) * size), start);
      }
    }
  }

  /** For a step whose rows translate these sentences. */
  inputs(sentenceOfRow: number[]): Inputs {
    const rowCounts = countEach(sentenceOfRow);
    this.keepOnly(rowCounts);
    const beam = Math.max(LEAST_SEATS, ...rowCounts.values());
    const { sentences, width } = this;
    const seats = new Int32Array(sentences.length * beam);
    const taken = new Int32Array(sentences.length);
    const seatOfRow = Int32Array.from(sentenceOfRow, (sentence, row) => {
      const place = sentences.indexOf(sentence);
      const seat = place * beam + taken[place]++;
      seats[seat] = row;
      return seat;
    });
    const padding = new Float32Array(sentences.length * width);
    for (const [place, sentence] of sentences.entries()) {
      padding.fill(UNSEEN, place * width + this.lengths[sentence], (place + 1) * width);
    }
    const inputs: Inputs = {
      seats: { data: seats, dims: [sentences.length, beam] },
      seatOfRow: { data: seatOfRow, dims: [seatOfRow.length] },
      padding: { data: padding, dims: [sentences.length, 1, 1, width] },
    };
    const dims = [sentences.length, this.model.heads, width, this.model.headSize];
    for (const [name, buffer] of this.buffers) {
      inputs[`source.${name}`] = { data: buffer.subarray(0, sentences.length * this.placeSize), dims };
    }
    return inputs;
  }

  private get placeSize(): number {
    return this.model.heads * this.width * this.model.headSize;
  }

  private keepOnly(live: Map<number, number>): void {
    const { sentences, placeSize } = this;
    for (let place = sentences.length - 1; place >= 0; place--) {
      if (live.has(sentences[place])) continue;
      const last = sentences.length - 1;
      for (const buffer of this.buffers.values()) {
        buffer.copyWithin(place * placeSize, last * placeSize, (last + 1) * placeSize);
      }
      sentences[place] = sentences[last];
      sentences.pop();
    }
  }
}

/** The keys and values of the tokens written in a batch, numbered as they came. Hypotheses share their common past. */
export class PastCache {
  private readonly buffers: Map<string, Float32Array>;
  count: number = 0;

  constructor(private readonly model: Architecture) {
    this.buffers = new Map(cacheNames(model).map((name) => [name, new Float32Array(model.heads * model.headSize)]));
  }

  append(step: Record<string, Floats>, rows: number): void {
    const size = this.model.heads * this.model.headSize;
    for (const [name, buffer] of this.buffers) {
      const grown = withRoom(buffer, (this.count + rows) * size);
      grown.set(step[name].data, this.count * size);
      this.buffers.set(name, grown);
    }
    this.count += rows;
  }

  /** For a step whose rows have these tokens behind them. */
  inputs(pasts: number[][]): Inputs {
    const { heads, headSize } = this.model;
    const history = new Int32Array(pasts.length * heads * pasts[0].length);
    let at = 0;
    for (const past of pasts) {
      for (let head = 0; head < heads; head++) for (const token of past) history[at++] = token * heads + head;
    }
    const inputs: Inputs = { history: { data: history, dims: [pasts.length, heads, pasts[0].length] } };
    const rows = Math.max(1, this.count) * heads;
    for (const [name, buffer] of this.buffers) {
      inputs[`past.${name}`] = { data: buffer.subarray(0, rows * headSize), dims: [rows, headSize] };
    }
    return inputs;
  }
}
