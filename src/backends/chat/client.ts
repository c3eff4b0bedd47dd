import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { errorCode, InputError } from '../../core/errors.js';
import type { Reporter } from '../../core/options.js';
import { type ChatEndpoint, KEY_VARIABLE, readKey } from './endpoint.js';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Question {
  messages: Message[];
  maxTokens: number;
}

export interface Reply {
  content: string;
  isCutOff: boolean;
}

/** The server will not take this question, most likely for its length. */
export class RefusedQuestion extends InputError {}

/** A fault that may pass. */
interface Setback {
  problem: string;
  attempts: number;
  retryAfter?: number;
}

const DEFAULT_TIMEOUT = 120;
const BUSY_ATTEMPTS = 7;
/** A request that went unanswered may have been paid for. */
const UNANSWERED_ATTEMPTS = 3;
const LONGEST_WAIT = 300;
const MOST_BYTES = 2 ** 22;
const BUSY = [408, 429, 500, 502, 503, 504];
const REFUSED = [400, 413, 422];
const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

const choice = z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() });
const completion = z.object({ choices: z.array(choice).min(1) });
const failure = z.object({ error: z.object({ message: z.string() }) });

/** Undefined unless the text is JSON of that shape. */
export function readJson<Value>(text: string, shape: z.ZodType<Value>): Value | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** `Retry-After` is a number of seconds or a date (RFC 9110). */
function secondsOf(retryAfter: string): number | undefined {
  const seconds = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** Empty if it is too large to be a reply. */
async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) return '';
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Speaks to one endpoint, and to no other. */
export class ChatClient {
  private readonly key = readKey();
  private readonly closing = new AbortController();

  constructor(
    private readonly server: ChatEndpoint,
    private readonly reporter: Reporter,
  ) {}

  /** Waits and tries again while the server is busy or silent. */
  async ask(question: Question): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const result = await this.attempt(question);
      if ('content' in result) return result;
      const { problem, attempts, retryAfter: seconds = 2 ** (attempt - 1) } = result;
      if (seconds > LONGEST_WAIT) throw this.fault(`${problem}, and asks for a wait of ${Math.ceil(seconds)} s`);
      if (attempt >= attempts) throw this.fault(`${problem}, ${attempt} times; run the job again to resume it`);
      this.reporter.note(`The chat server ${problem}; trying again in ${Math.ceil(seconds)} s`);
      await sleep(1000 * seconds, undefined, { signal: this.closing.signal });
    }
  }

  /** Ends the requests and waits that are under way. */
  close(): void {
    this.closing.abort();
  }

  private async attempt({ messages, maxTokens }: Question): Promise<Reply | Setback> {
    const { endpoint, model, timeout = DEFAULT_TIMEOUT } = this.server;
    const deadline = AbortSignal.timeout(Math.ceil(1000 * timeout));
    let response: Response;
    let text: string;
    try {
      response = await fetch(endpoint, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(this.key && { authorization: `Bearer ${this.key}` }) },
        body: JSON.stringify({ model, messages, temperature: 0, max_tokens: maxTokens, seed: 1 }),
        redirect: 'manual',
        signal: AbortSignal.any([deadline, this.closing.signal]),
      });
      text = await textOf(response);
    } catch (error) {
      if (deadline.aborted) return { problem: `gave no reply in ${timeout} s`, attempts: UNANSWERED_ATTEMPTS };
      const cause = ((error as Error).cause ?? error) as Error;
      const reason = errorCode(cause) ?? cause.message;
      if (DROPPED.includes(reason)) return { problem: 'dropped the connection', attempts: UNANSWERED_ATTEMPTS };
      throw this.fault(`cannot be reached (${reason})`);
    }
    return response.ok ? this.replyIn(text) : this.setbackOf(response, text);
  }

  private replyIn(text: string): Reply {
    const { choices } = readJson(text, completion) ?? {};
    if (!choices) throw this.fault('sent something other than a chat completion');
    const [{ message, finish_reason: reason }] = choices;
    return { content: message.content ?? '', isCutOff: reason === 'length' || reason === 'content_filter' };
  }

  private setbackOf({ status, headers }: Response, text: string): Setback {
    const answered = `answered ${status}`;
    if (BUSY.includes(status))
      return { problem: answered, attempts: BUSY_ATTEMPTS, retryAfter: secondsOf(headers.get('retry-after') ?? '') };
    if (status < 400) throw this.fault(`${answered}, and no redirect is followed; give its new URL to --endpoint`);
    // Such a server's own message may quote a part of the key.
    if (status === 401 || status === 403) throw this.fault(`${answered}; is the right key in ${KEY_VARIABLE}?`);
    const said = readJson(text, failure)?.error.message ?? '';
    const shown = (this.key ? said.replaceAll(this.key, '…') : said).slice(0, 200).replace(/\p{Cc}/gu, ' ');
    throw this.fault(
      shown ? `${answered}: ${shown}` : answered,
      REFUSED.includes(status) ? RefusedQuestion : InputError,
    );
  }

  private fault(problem: string, Fault: typeof InputError = InputError): InputError {
    return new Fault(`the chat server at ${this.server.endpoint} ${problem}`);
  }
}
