import { expect, it } from 'vitest';
import { succeed } from '../support/demo-project.js';
import { folderWith } from '../support/index.js';

const path = folderWith({
  'moses.ini': `[distortion-limit]
6
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
Distortion
PhraseDictionaryMemory name=TranslationModel0 num-features=2 path=phrases
LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff path=orientations
KENLM name=LM0 path=lm.arpa order=2
[weight]
WordPenalty0= -1
PhrasePenalty0= 0.2
Distortion0= 0.1
TranslationModel0= 0.3 0.4
LexicalReordering0= 0.1 0.2 0.1 0.1 0.2 0.1
LM0= 1
`,
  phrases: 'ich ||| I ||| 0.9 0.8\nihn ||| him ||| 0.7 0.6\nsah ||| saw ||| 0.5 0.4\n',
  orientations: `ich ||| I ||| 0.7 0.1 0.2 0.5 0.15 0.35
ihn ||| him ||| 0.45 0.3 0.25 0.6 0.22 0.18
sah ||| saw ||| 0.33 0.12 0.55 0.24 0.65 0.11
`,
  'lm.arpa': String.raw`\data\
ngram 1=6
ngram 2=3

\1-grams:
-3 <unk>
0 <s> -1
-0.5 </s>
-2 I -1
-2 saw -1
-2 him -0.25

\2-grams:
-0.1 <s> I
-0.2 I saw
-0.3 saw him

\end\
`,
});

it('a reordered translation has the feature values that Moses defines', () => {
  const line = succeed(['translate', path('moses.ini'), '--n-best', '1'], 'ich ihn sah\n');
  const [, text, features, total] = line.split(' ||| ');
  const groups = features.split(/ (?=\w+=)/).map((group) => group.split(' '));
  const values = Object.fromEntries(groups.map(([name, ...numbers]) => [name, numbers.map(Number)]));

  // "ich" is monotone, "sah" discontinuous and "ihn" a swap. The end of the sentence is not scored.
  const expected = {
    'WordPenalty0=': [-3],
    'PhrasePenalty0=': [3],
    'Distortion0=': [-(0 + 1 + 2)],
    'TranslationModel0=': [0.9 * 0.7 * 0.5, 0.8 * 0.6 * 0.4].map(Math.log),
    'LexicalReordering0=': [0.7, 0.3, 0.55, 1, 0.65, 0.35].map(Math.log),
    'LM0=': [(-0.1 - 0.2 - 0.3 - 0.25 - 0.5) * Math.LN10],
  };
  const weights = [-1, 0.2, 0.1, 0.3, 0.4, 0.1, 0.2, 0.1, 0.1, 0.2, 0.1, 1];
  const all = Object.values(expected).flat();
  expect(text).toBe('I saw him');
  expect(Object.keys(values).sort()).toEqual(Object.keys(expected).sort());
  expect(Object.keys(expected).flatMap((name) => values[name])).toEqual(all.map((value) => expect.closeTo(value, 4)));
  expect(Number(total)).toBeCloseTo(
    all.reduce((sum, value, at) => sum + value * weights[at], 0),
    4,
  );
});
