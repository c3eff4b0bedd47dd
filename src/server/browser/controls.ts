import type { Operation, ReplyOf, RequestOf } from '../schemas.js';

export const find = <Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found =>
  within.querySelector(selector) as Found;

export const say = (message: string): void => find('#status').replaceChildren(message);

/** An event handler that shows its failure. */
export const attempt = (work: () => Promise<unknown>): Promise<unknown> =>
  work().catch((error: Error) => say(error.message));

export async function call<Name extends Operation>(name: Name, request: RequestOf<Name>): Promise<ReplyOf<Name>> {
  const headers = {
    'Content-Type': 'application/json',
    Authorization: `Bearer ${find<HTMLInputElement>('#key').value}`,
  };
  const response = await fetch(`api/${name}`, { method: 'POST', headers, body: JSON.stringify(request) });
  const reply = await response.json();
  if (response.status === 403) find('#key-field').hidden = false;
  if (!response.ok) throw new Error(reply.error);
  return reply;
}
