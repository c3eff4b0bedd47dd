// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that XML 1.0 forbids.
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu;

export const fitsXml = (text: string): boolean => text.search(FORBIDDEN) < 0;

/** Characters that XML cannot hold become spaces. */
export const escapeXml = (text: string): string =>
  text.replace(FORBIDDEN, ' ').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export const quoteXml = (value: string): string => `"${escapeXml(value).replaceAll('"', '&quot;')}"`;
