import { PassThrough } from 'node:stream';
import { writeOutput } from '../../core/write.js';

/** `writeOutput` for text that is pushed, so that one pass over the input can fill several files. */
export class OpenOutput {
  private readonly stream: PassThrough = new PassThrough();
  private readonly written: Promise<void>;

  constructor(path: string) {
    // The stream's faults surface through `written`, at the next call.
    this.stream.on('error', () => {});
    this.written = writeOutput(path, this.stream);
    this.written.catch((error) => this.stream.destroy(error));
  }

  async write(text: string): Promise<void> {
    if (text === '') return;
    if (!this.stream.destroyed && !this.stream.write(text)) {
      await new Promise<void>((resume) => {
        const done = (): void => {
          this.stream.off('drain', done).off('close', done);
          resume();
        };
        this.stream.on('drain', done).on('close', done);
      });
    }
    if (this.stream.destroyed) await this.written;
  }

  async finish(): Promise<void> {
    this.stream.end();
    await this.written;
  }

  /** Leaves whatever was at the path before. */
  async abandon(): Promise<void> {
    this.stream.destroy();
    await this.written.catch(() => {});
  }
}
