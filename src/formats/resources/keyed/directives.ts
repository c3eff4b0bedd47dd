import type { Syntax } from '../../../text/segments/grammars.js';
import { MESSAGE, messageSyntax } from '../../../text/segments/syntax.js';

const DIRECTIVE = /(?<!\d)%(?:\d\d?\$)?[-+#0,(]{0,4}[\d.]{0,9}(?:ll?|z)?[@dfisuxS]|%#@/;

/** Only a string with a directive passes through `printf`. In any other, `50% off` is text and `%` is not doubled. */
export const printfSyntax = (text: string, grammar: 'c' | 'java-printf'): Syntax =>
  DIRECTIVE.test(text) ? messageSyntax(grammar) : MESSAGE;
