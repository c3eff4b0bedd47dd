import { remembered } from '../core/collections.js';

/** The BCP 47 tag for text whose language is not known. */
export const UNDETERMINED_LANGUAGE = 'und';

/** The modifiers of POSIX locale names that stand for a script. */
const SCRIPTS: Readonly<Record<string, string>> = { latin: 'Latn', cyrillic: 'Cyrl', devanagari: 'Deva', shaw: 'Shaw' };

/** The locale of a BCP 47 tag or a POSIX name, such as `pt_BR.UTF-8` or `sr@latin`. Anything else has none. */
export const localeOf: (tag: string) => Intl.Locale | undefined = remembered((tag) => {
  const [, name, modifier = ''] = /^([^.@]*)[^@]*(?:@(.*))?$/s.exec(tag.trim().toLowerCase()) as RegExpExecArray;
  // Norwegian is written in Bokmål unless a tag says otherwise.
  const subtags = name.replaceAll('_', '-').replace(/^nor?\b/, 'nb');
  if (!/^[a-z]{2,3}\b/.test(subtags)) return undefined;
  try {
    const variant = /^[a-z]{5,8}$/.test(modifier) && !SCRIPTS[modifier] ? `-${modifier}` : '';
    return new Intl.Locale(subtags + variant, { script: SCRIPTS[modifier] });
  } catch {
    return undefined;
  }
});

/** The shortest code of a tag's language: `pt_BR` and `por` give `pt`. */
export const primaryLanguage: (tag: string) => string = remembered(
  (tag) => localeOf(tag)?.language ?? tag.split(/[-_]/, 1)[0].toLowerCase(),
);

/** The script that a tag names or implies: `zh-TW` gives `Hant`. */
export const scriptOf = (tag: string): string | undefined => localeOf(tag)?.maximize().script;

/** The tag to give `Intl`, which would follow the machine's settings for a language that it does not know. */
export const intlTag: (tag: string) => string = remembered(
  (tag) => Intl.NumberFormat.supportedLocalesOf(localeOf(tag)?.baseName ?? [])[0] ?? 'en',
);

/** A set of the words in a space-separated list. */
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));
