import type { Reporter } from '../../core/options.js';
import { ChatClient, type Question, RefusedQuestion, type Reply } from './client.js';
import { faultOf } from './judge.js';
import { messagesOf, type Prompt, translationIn, withoutThoughts } from './prompt.js';
import { SavedReplies } from './saved-replies.js';
import type { ChatSystem } from './system.js';

export type Outcome = { text: string } | { fault: string };

/** With a token for each byte of the source, this is several times what a translation takes. */
const SPARE_TOKENS = 128;
const THINKING_TOKENS = 4096;

const questionOf = (prompt: Prompt, spareTokens: number = SPARE_TOKENS): Question => ({
  messages: messagesOf(prompt),
  maxTokens: Buffer.byteLength(prompt.text) + spareTokens,
});

/** Gets one translation out of a chat model, or the reason why there is none. A fault of the server is thrown. */
export class ChatModel {
  private readonly client: ChatClient;
  private readonly saved: SavedReplies;

  constructor(system: ChatSystem, reporter: Reporter) {
    this.client = new ChatClient(system, reporter);
    this.saved = new SavedReplies(system, reporter);
  }

  async translate(prompt: Prompt): Promise<Outcome> {
    try {
      const { content, isCutOff } = await this.replyTo(prompt);
      const text = translationIn(content);
      const fault = isCutOff ? 'the reply was cut off' : faultOf({ source: prompt.text, target: text }, prompt);
      return fault === undefined ? { text } : { fault };
    } catch (error) {
      if (!(error instanceof RefusedQuestion)) throw error;
      if (prompt.examples.length > 0) return this.translate({ ...prompt, examples: [] });
      // A server that refuses even this will refuse every line, which ends the job.
      await this.client.ask(questionOf({ ...prompt, text: '1', terms: [] }, 0));
      return { fault: 'the server refused it' };
    }
  }

  close(): void {
    this.client.close();
  }

  /** A model that was cut off while thinking gets more room. One that was cut off while translating is running on. */
  private async replyTo(prompt: Prompt): Promise<Reply> {
    const ask = (question: Question): Promise<Reply> => this.saved.obtain(question, () => this.client.ask(question));
    const reply = await ask(questionOf(prompt));
    return reply.isCutOff && withoutThoughts(reply.content) === '' ? ask(questionOf(prompt, THINKING_TOKENS)) : reply;
  }
}
