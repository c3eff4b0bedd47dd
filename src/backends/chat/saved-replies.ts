import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Reporter } from '../../core/options.js';
import { writeOutput } from '../../core/write.js';
import { type Question, type Reply, readJson } from './client.js';
import type { ChatSystem } from './system.js';

const reply = z.object({ content: z.string(), isCutOff: z.boolean() });

/** Each reply is a file, named by a digest of its question, so that a job that is run again pays only for the rest. */
export class SavedReplies {
  private hasWarned: boolean = false;

  constructor(
    private readonly system: ChatSystem,
    private readonly reporter: Reporter,
  ) {}

  async obtain(question: Question, ask: () => Promise<Reply>): Promise<Reply> {
    const { endpoint, model, replyFolder } = this.system;
    const hash = createHash('sha256').update(JSON.stringify([endpoint, model, question]));
    const path = join(replyFolder, `${hash.digest('hex')}.json`);
    const saved = readJson(await readFile(path, 'utf8').catch(() => ''), reply);
    if (saved) return saved;
    const fresh = await ask();
    await writeOutput(path, [JSON.stringify(fresh)]).catch(({ message }: Error) => {
      if (!this.hasWarned) this.reporter.warn(`replies cannot be saved, so this job cannot be resumed: ${message}`);
      this.hasWarned = true;
    });
    return fresh;
  }
}
