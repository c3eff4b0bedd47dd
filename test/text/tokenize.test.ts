import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { detokenize } from '../../src/text/detokenize.js';
import { scanTokens, splitTokenized, tokenize } from '../../src/text/tokenize.js';

function kinds(text: string, language = 'en') {
  const found: [string, string][] = [];
  scanTokens(text, language, (start, end, kind) => found.push([text.slice(start, end), kind]));
  return found;
}

describe('tokenize', () => {
  test.each([
    ['en', 'Hello, world!', 'Hello , world !'],
    ['en', "I don't know O'Brien's well-known dog.", "I don 't know O'Brien 's well-known dog ."],
    ['en', 'Dr. J. Smith of the U.S. paid $1,000.50 at 3:45.', 'Dr. J. Smith of the U.S. paid $ 1,000.50 at 3:45 .'],
    ['en', 'No. 5 said no. So did I. Then...', 'No. 5 said no . So did I . Then ...'],
    ['en', "R&D [1] in the '60s, end.Then notes.txt", "R&D [ 1 ] in the '60s , end . Then notes.txt"],
    ['en', 'run --force (-5) on C:/tmp', 'run --force ( -5 ) on C : / tmp'],
    ['de', 'Am 3. Mai z.B. bzw. 2020. Ein- und Ausgabe', 'Am 3. Mai z.B. bzw. 2020 . Ein- und Ausgabe'],
    ['DE-at', "„Wie geht's?“ 50%ige", "„ Wie geht 's ? “ 50 % ige"],
    ['fr', "J'aime l’élève", "J' aime l’ élève"],
    ['ru', 'Это дом.', 'Это дом .'],
    ['hi', 'यह किताब है।', 'यह किताब है ।'],
    ['ar', '\u061cكتاب كَتَبَ ٣٤؟', 'كتاب كَتَبَ ٣٤ ؟'],
    ['zh', '我喜欢猫。', '我 喜 欢 猫 。'],
    ['ja', 'コーヒーを飲む', 'コーヒー を 飲 む'],
    ['th', 'ฉันรักแมว', 'ฉัน รัก แมว'],
    ['de', 'fu\u0308r Sil\u00adbe', 'für Silbe'],
    ['en', '10\u00a0kg a\vb c\u2028d\u0085e', '10 kg a b c d e'],
    ['en', '𐐀𐐨 constructor __proto__', '𐐀𐐨 constructor __proto__'],
    ['en', ' \t', ''],
  ])('%s: %s', (language, text, tokens) => expect(tokenize(text, language).join(' ')).toBe(tokens));

  const whole = {
    emoticon: ':) :-( ;-) :D :/ xD <3 ^_^ o_O 😀 👍🏽 👨‍👩‍👧 🇩🇪 ❤️ 1️⃣',
    address: '@ann #tag #größe ann.lee+x@mail.example.org https://a.org/b?c=1&d=:/e www.a.de example.com/x_(y)',
    number: '1,000.50 3:45 ٣٤ -7 3rd 10-20',
    placeholder: `%s %1$d %(name)s %.2f %1 {0} {name} {{x}} $\{x} #NAME# <g1> </b> <x2/> &amp;`,
  };
  test.each(Object.entries(whole).flatMap(([kind, list]) => list.split(' ').map((token) => [token, kind])))(
    'keeps %s whole as %s',
    (token, kind) => {
      expect(kinds(token)).toEqual([[token, kind]]);
      expect(kinds(`see ${token}, ok`).slice(1, 3)).toEqual([
        [token, kind],
        [',', 'punctuation'],
      ]);
    },
  );

  test('leaves the punctuation around an address out of it', () => {
    expect(tokenize('(https://a.org/b). a@b.de?', 'en').join(' ')).toBe('( https://a.org/b ) . a@b.de ?');
  });

  test('parts neighbouring emoji and flags', () => {
    expect(tokenize('ok😀😀🇩🇪🇫🇷', 'en')).toEqual(['ok', '😀', '😀', '🇩🇪', '🇫🇷']);
  });

  test('covers every visible character once, in order, and puts no space in a token', () => {
    const pieces = [...'aZxD3 .,:;-_\'’"%$#@&{}<>/\\()é猫กア😀\u00a0', 'http://', 'www.', '.com', '%s', "'s"];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, fc.constantFrom('en', 'de', 'fr'), (line, language) => {
        const tokens = kinds(line, language).map(([token]) => token);
        expect(tokens).not.toContain('');
        expect(tokens.join('')).toBe(line.replace(/\s/g, ''));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  // Quadratic work on these would outlast the test's time limit.
  test.each(['i', 'a.', 'a-', 'a@', '{', '%', '<a', ':', "'", '_', '#a', 'ก', '1,', '😀\u200d'])(
    'scans a long run of %s',
    (unit) => {
      const text = `he${unit.repeat(50_000)}n`;
      expect(tokenize(text, 'en').join('')).toBe(text);
    },
  );
});

test('tokenised text splits at ASCII space and tab only', () => {
  expect(splitTokenized(' 10\u00a0kg\ta\vb  c ')).toEqual(['10\u00a0kg', 'a\vb', 'c']);
});

describe('detokenize', () => {
  test.each([
    ['en', `He said, "I don't know (yet)." It's $5, or 10%!`],
    ['en', "The dogs' bowls and 'cats' too?!"],
    ['en', 'R&D [1] &amp; a ||| b'],
    ['en', 'Click <g1>here</g1> for %s: and/or “that”.'],
    ['de', 'Er sagte: „Geht’s?“ und »%s« fehlt.'],
    ['fr', "J'aime l'eau !"],
    ['es', '¿Qué tal? ¡Bien!'],
    ['ar', 'كيف حالك؟ بخير، شكرا.'],
    ['zh', '我喜欢猫。你呢？'],
  ])('undoes tokenize for %s: %s', (language, text) => {
    expect(detokenize(tokenize(text, language), language)).toBe(text);
  });

  test('joins at a joiner', () => expect(detokenize(['US', '@-@', 'Präsident'], 'de')).toBe('US-Präsident'));
  test('gives nothing for no tokens', () => expect(detokenize([], 'en')).toBe(''));
});
