import type { Segment } from '../../src/text/segments/segment.js';

/** Spoils a translation, or gives it back unchanged where it has nothing of the kind to spoil. */
type Planter = (target: string, source: string, segment: Segment) => string;

const DIRECTIVE = /%(?:\d\$)?[sd]/;
const NEGATION = /\bn(?:e |’|')(\S+) pas\b|(?<!\p{L})(?:[Нн]е|[Nn]ie) |不|没有?|无|未|ません/gu;
const when = (applies: boolean, spoilt: string, target: string): string => (applies ? spoilt : target);
const cut = (text: string, share: number): string => text.slice(0, text.length * share).replace(/ \S*$/, '');

/** By plain edits of the delivered string, which owe nothing to the rules. */
export const PLANTERS: Record<string, Planter> = {
  'directive dropped': (target) => target.replace(DIRECTIVE, ''),
  'directive changed': (target) =>
    target.replace(DIRECTIVE, (raw) => raw.slice(0, -1) + (raw.endsWith('s') ? 'd' : 's')),
  'directive added': (target) => target.replace(DIRECTIVE, '$& $&').replace(/^(.*)(%\d\$[sd]) \2/s, '$1$2 %9$s'),
  'directive split': (target) => target.replace(/%s\b/, '% '),
  'tag dropped': (target) => target.replace(/<\/\w+>/, ''),
  'tag renamed': (target) => target.replace(/<(b|i|span|a|big|small)\b/, '<x$1'),
  'number changed': (target, source) =>
    target.replace(/(?<![%\w$.-])\d+(?![$\w])/, (digits) => when(source.includes(digits), `${+digits + 3}`, digits)),
  'number dropped': (target, source) =>
    target.replace(/(?<![%\w$.-])\d+(?![$\w])/, (digits) => when(source.includes(digits), '', digits)),
  'negation dropped': (target, source) =>
    when(
      /\b(?:not|never|cannot)\b|n[’']t\b/.test(source) && target.match(NEGATION)?.length === 1,
      target.replace(NEGATION, (found, verb) => verb ?? (found === 'ません' ? 'ます' : '')),
      target,
    ),
  'address changed': (target) => target.replace(/(https?:\/\/|www\.)(\w)/, '$1x$2'),
  'option translated': (target) => target.replace(/--([a-z])([a-z]+)/, '--$2$1x'),
  emptied: () => '',
  'source copied': (_, source) => source,
  'cut in half': (target, source) => when(source.split(' ').length >= 6, cut(target, 0.5), target),
  'last sentence dropped': (target) => target.replace(/(?<=\S{2}[.。])\s*\p{L}[^.。]{10,}[.。]$/u, ''),
  'space added': (target) => `${target} `,
  'space doubled': (target) => target.replace(/(?<=\S) (?=\S)/, '  '),
  'line feed dropped': (target) => target.replace(/\n$/, ''),
  'final mark dropped': (target, source) =>
    when(/[.?!:…]$/.test(source), target.replace(/\s?[.?!:…。？！：]+$/, ''), target),
  'question made a statement': (target) => target.replace(/\s?[?？]$/, '.'),
  'bracket dropped': (target) => target.replace(/(?<!\(_.)[)）]/, ''),
  'quotation mark dropped': (target) => target.replace(/[»”」]/, ''),
  'word doubled': (target) =>
    target.replace(/(?<=^| )\p{L}{3,12}(?= )|\p{sc=Han}{2}/u, (word) =>
      /\p{sc=Han}/u.test(word) ? word + word : `${word} ${word}`,
    ),
  'access key dropped': (target, _, { accessKey }) =>
    when(accessKey !== undefined, target.replace(/\(_.\)|_/, ''), target),
  'encoding mangled': (target) => Buffer.from(target).toString('latin1'),
};
