import { primaryLanguage } from '../../../text/language.js';
import type { TokenizerName } from './rules.js';

/** sacreBLEU splits Japanese and Korean with MeCab's dictionaries. Characters are the nearest thing without them. */
const BY_CHARACTER = /^(?:ja|ko|th|lo|km|my)$/;

/** The tokeniser that suits text in a language. */
export function tokenizerFor(language: string): TokenizerName {
  const primary = primaryLanguage(language);
  if (primary === 'zh' || primary === 'yue') return 'zh';
  return BY_CHARACTER.test(primary) ? 'char' : '13a';
}
