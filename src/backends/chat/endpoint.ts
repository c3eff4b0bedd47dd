import { type Checks, checkOptions, NAME, numberIn, required } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';

export const KEY_VARIABLE = 'GENREWISE_CHAT_KEY';
const PATH = '/chat/completions';
/** `fetch` waits no longer for a reply's headers. */
const LONGEST_TIMEOUT = 300;

/** A model on an OpenAI-style server. It is what a chat system adds to the recipe of its phrase system. */
export interface ChatEndpoint {
  /** Such as `http://localhost:8080/v1`. */
  endpoint: string;
  model: string;
  /** Seconds to wait for a reply. Default: 120. */
  timeout?: number;
}

const CHECKS: Checks<ChatEndpoint> = { model: required(NAME), timeout: numberIn(0.1, LONGEST_TIMEOUT) };

/** No message repeats the URL, as it may hold a secret. */
function completionsUrl(endpoint: string = ''): string {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new UsageError('--endpoint must be a URL such as http://localhost:8080/v1');
  if (url.username || url.password || url.search || url.hash)
    throw new UsageError(`--endpoint is stored, so it takes no password or query; put the key in ${KEY_VARIABLE}`);
  const path = url.pathname.replace(/\/$/, '') || '/v1';
  return url.origin + (path.endsWith(PATH) ? path : path + PATH);
}

/** Checks the options, and completes the URL. */
export function chatEndpointOf({ endpoint, model, timeout }: Partial<ChatEndpoint>): ChatEndpoint {
  const checked = { endpoint: completionsUrl(endpoint), model, timeout } as ChatEndpoint;
  checkOptions(checked, CHECKS);
  return checked;
}

export function readKey(): string | undefined {
  const key = process.env[KEY_VARIABLE]?.trim() || undefined;
  // `fetch` would refuse it too, and print it.
  if (key && /[^ -~]/.test(key)) throw new UsageError(`${KEY_VARIABLE} holds a character that no header can carry`);
  return key;
}
