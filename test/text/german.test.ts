import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Preparer, prepareSide } from '../../src/text/prepare.js';

const known =
  `die Arbeit Markt Schule Buch Kinder Garten Haus Tür Rosen Berg Ung Wohn Datei Ableger und breiten auswählen
  lesen kaufen kauft machen macht öffnen öffnet klicken klickt spielen spielt sagen sagt kommen kommt heute wichtig
  neue neuer neues schauen`.replace(/\s+/g, ' ');
const corpus = [...Array(25).fill(known), ...Array(20).fill('der Kindergarten')];
const preparerWith = async (switches: object) =>
  new Preparer((await prepareSide(corpus, { language: 'de', side: 'source', ...switches })).preparation);
const [plain, splitter, reorderer] = await Promise.all(
  [{}, { splitCompounds: true }, { reorderClauses: true }].map(preparerWith),
);

test.each([
  ['Arbeitsmarkt', 'Arbeit Markt'],
  ['Schulbuch', 'Schule Buch'],
  ['Gartenhaustür', 'Garten Haus Tür'],
  ['Kindergarten', 'Kindergarten'],
  ['Rosenberg', 'Rosenberg'],
  ['Wohnung', 'Wohnung'],
  ['Zorkmarkt', 'Zorkmarkt'],
  ['Schulbuchs', 'Schule Buch'],
  ['Ablegers', 'Ableger'],
  ['breitem', 'breiten'],
  ['auszuwählen', 'zu auswählen'],
  ['anschauen', 'schauen an'],
])('splits %s as %s', (word, parts) => expect(splitter.prepare(`und ${word}`).tokens.slice(1).join(' ')).toBe(parts));

describe('clause reordering', () => {
  test.each([
    ['weil er das Buch nicht gekauft hat', 'weil er hat nicht gekauft das Buch'],
    ['dass die Kinder der Schule ein Buch lesen', 'dass die Kinder der Schule lesen ein Buch'],
    ['das Kind, das ein Buch kauft', 'das Kind , das kauft ein Buch'],
    ['das Buch, das ich heute kaufe', 'das Buch , das ich kaufe heute'],
    ['heute hat er das Buch gekauft', 'heute er hat gekauft das Buch'],
    ['es muss heute gekauft werden', 'es muss werden gekauft heute'],
    ['er macht die Tür auf', 'er macht auf die Tür'],
    ['er kauft das Buch nicht', 'er nicht kauft das Buch'],
    ['um das neue Buch zu lesen', 'um zu lesen das neue Buch'],
    ['wenn er kommt, spielen wir', 'wenn er kommt , wir spielen'],
    ['kannst du die Tür öffnen?', 'kannst du öffnen die Tür ?'],
    ['das ist für uns wichtig', 'das ist wichtig für uns'],
    ['er hat das Buch, das ich kaufe, gelesen', 'er hat gelesen das Buch , das ich kaufe ,'],
    ['er will ein Buch kaufen und ein Haus machen', 'er will kaufen ein Buch und machen ein Haus'],
    ['ich kann »%s« nicht öffnen', 'ich kann nicht öffnen " %s "'],
    ['Datei öffnen', 'öffnen Datei'],
  ])('%s', (line, tokens) => expect(reorderer.prepare(line).tokens.join(' ')).toBe(tokens));

  test.each([
    'die Kinder spielen.',
    'klicken Sie auf die Datei',
    'er hat <g1>das Buch</g1> gekauft',
    'er hat es. Gekauft',
  ])('leaves alone: %s', (line) => expect(reorderer.prepare(line)).toEqual(plain.prepare(line)));

  test('only permutes, and never across a sentence end or a tag', () => {
    const words = 'er Sie das die Buch hat ist kauft gekauft lesen zu um nicht auch auf und dass wie , , . <g1> " neue';
    const line = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 25, size: 'max' });
    fc.assert(
      fc.property(line, (parts) => {
        const sections = ({ tokens, spans }: ReturnType<Preparer['prepare']>) =>
          tokens
            .map((token, at) => (token === '.' || token === '<g1>' ? '|' : spans[at].start))
            .join(' ')
            .split('|')
            .map((section) => section.split(' ').sort());
        expect(sections(reorderer.prepare(parts.join(' ')))).toEqual(sections(plain.prepare(parts.join(' '))));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test.each(['und das Buch ', 'hat zu lesen ', 'neue ', 'dass er ', '" '])(
    'copes with an endless line of %s',
    (unit) => {
      expect(reorderer.prepare(unit.repeat(30_000)).tokens).toHaveLength(unit.trim().split(' ').length * 30_000);
    },
  );
});
