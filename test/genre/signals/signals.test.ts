import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect } from '../../../src/core/read.js';
import { readDocuments } from '../../../src/formats/documents.js';
import { countSignals, SIGNAL_NAMES } from '../../../src/genre/signals/signals.js';
import { tokenize } from '../../../src/text/tokenize.js';
import { describeWithData, root, sharedData } from '../../support/index.js';

const NONE = Object.fromEntries(SIGNAL_NAMES.map((name) => [name, 0]));

describe('marks, emoticons and numbers', () => {
  test.each([
    ['en', '', {}],
    ['en', 'Stop! Why?', { exclamation: 1, question: 1 }],
    ['en', 'No!!! What?!', { exclamation: 4, question: 1, repeatedPunctuation: 2 }],
    ['en', 'no ! ! !', { exclamation: 3, repeatedPunctuation: 1 }],
    ['en', 'Stop!\n!', { exclamation: 2 }],
    ['en', 'Well... so… fine.', { repeatedPunctuation: 2 }],
    ['en', 'He said (so "they say")). Go -- now.', {}],
    ['en', 'what⁉ no‼\ufe0f', { exclamation: 3, question: 1, repeatedPunctuation: 2 }],
    ['en', 'good :-) bad :( 😀 👨‍👩‍👧', { emoticon: 4 }],
    ['en', 'It cost 1,200.50 in 2019 for 3 days', { number: 3 }],
    ['en', 'See https://example.org/a?b=1&me=2 or @you #me me@example.org', {}],
    ['es', '¿Qué? ¡Hola!', { exclamation: 1, question: 1 }],
    ['ar', 'هل هذا ٣٤؟', { question: 1, number: 1 }],
    ['zh', '真的？！好。', { exclamation: 1, question: 1, repeatedPunctuation: 1 }],
    ['el', 'Τι είναι;', { question: 1 }],
    ['en', 'this; that', {}],
    ['en', 'constructor __proto__ toString', {}],
  ])('%s: %j', (language, text, expected) => {
    expect(countSignals(text, language).counts).toEqual({ ...NONE, ...expected });
  });

  test.each([
    ['fr', 'élève', 1],
    ['ru', 'дом', 1],
    ['ar', 'كَتَبَ', 1],
    ['zh', '我喜欢猫。', 5],
  ])('%s: %s has %i tokens', (language, text, tokens) => expect(countSignals(text, language).tokens).toBe(tokens));
});

describe('pronouns', () => {
  test.each([
    ['en', "I'm sure you’ll like my plan. WE did it ourselves.", 4, 1],
    ['EN-gb', 'The US joined World War I near a coal mine.', 0, 0],
    ['de', 'Ich gebe dir mein Buch.', 2, 1],
    ['de', 'Können Sie mir Ihre Nummer geben? Ich danke Ihnen.', 2, 3],
    ['de', 'Sie kommen morgen, und wir geben ihnen ihre Bücher.', 1, 0],
    ['de', 'Sie können gehen, wenn Sie wollen.', 0, 2],
    ['de', 'Sie kann gehen, wenn Sie wollen.', 0, 1],
    ['de', 'Er sagte: „Sie ist hier.“', 0, 0],
    ['de', 'Habt ihr ihr Buch gesehen? Ihr seid spät.', 0, 2],
    ['fr', "J'ai dit que je t’aime. Avez-vous un rendez-vous ? Dis-moi.", 3, 2],
    ['fr', 'A-t-il le ton juste ?', 0, 0],
    ['es', 'Yo te doy mi libro, ¿y usted?', 2, 2],
    ['it', 'Io ti do il mio libro.', 2, 1],
    ['pt_BR', 'Eu vi você nos parques. Diga-nos.', 2, 1],
    ['nl', 'Ik geef jou mijn boek.', 2, 1],
    ['sv', 'Jag ger dig min bok.', 2, 1],
    ['da', 'Jeg giver dig min bog i dag.', 2, 1],
    ['fi', 'Minä annan sinulle kirjan.', 1, 1],
    ['pl', 'Ja dam tobie moją książkę.', 2, 1],
    ['cs', 'Já dám tobě svou knihu.', 1, 1],
    ['ru', 'Я дам тебе мою книгу. Это моё.'.normalize('NFD'), 3, 1],
    ['uk', 'Я дам тобі мою книгу.', 2, 1],
    ['el', 'Εγώ σου δίνω το βιβλίο μου.', 2, 1],
    ['tr', 'BİZ SİZİ gördük, ben de. BIZ', 2, 1],
    ['hi', 'मैं आपको मेरी किताब दूँगा। वह अपने आप गया।', 2, 1],
    ['id', 'Saya memberi Anda buku.', 1, 1],
    ['ko', '나는 당신을 좋아합니다.', 1, 1],
    ['zh-Hans', '我们喜欢你的迷你车，我有自我。', 2, 1],
    ['ja', '私はあなたと私立大学で怪我をした。僕も。', 2, 1],
    ['ar', 'أنا وأنت', 1, 1],
    ['ar', 'نَحْنُ \u061cأَنْتُمْ', 1, 1],
    ['ar', 'كتابنا عندكم وسيارتي إليك كِتَابُكَ ساعدني', 3, 3],
    ['ar', 'هناك الملك على ذلك يمكن لدى البنك بريطاني أحياناً التي لكن', 0, 0],
  ])('%s: %s', (language, text, firstPerson, secondPerson) => {
    expect(countSignals(text, language).counts).toMatchObject({ firstPerson, secondPerson });
  });

  test.each(['sw', 'constructor', '../pronouns/en'])('are null in %s, which has no list', (language) => {
    expect(countSignals('mimi I!', language).counts).toEqual({
      ...NONE,
      exclamation: 1,
      firstPerson: null,
      secondPerson: null,
    });
  });

  test.each(readdirSync(join(root, 'data', 'pronouns')))('every entry of %s is found', (name) => {
    const list = JSON.parse(readFileSync(join(root, 'data', 'pronouns', name), 'utf8'));
    const missed = (entries: string, signal: 'firstPerson' | 'secondPerson') =>
      entries.split(' ').filter((entry) => {
        const text = entry.replace('_', ' ').replace(/^-/, 'diga-').replace(/'$/, "'a");
        return countSignals(text, name.replace('.json', '')).counts[signal] !== 1;
      });
    expect([...missed(list.first, 'firstPerson'), ...missed(list.second, 'secondPerson')]).toEqual([]);
  });

  test('are still found after more spellings than are remembered', () => {
    const text = Array.from({ length: 300_000 }, (_, at) => `w${at.toString(36)}z me`).join(' ');
    expect(countSignals(text, 'en').counts.firstPerson).toBe(300_000);
  });
});

test('counts add up over lines, and tokens are those of the tokeniser', () => {
  const pieces = ['I', 'you', 'War', '!', '?', '..', ':)', '12', ' ', ' ', 'mine', "'", 'é', '猫', '-'];
  const line = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  fc.assert(
    fc.property(line, line, (first, second) => {
      const [whole, one, two] = [`${first}\n${second}`, first, second].map((text) => countSignals(text, 'en'));
      expect(one.tokens).toBe(tokenize(first, 'en').length);
      for (const name of SIGNAL_NAMES)
        expect(whole.counts[name]).toBe(Number(one.counts[name]) + Number(two.counts[name]));
    }),
    { seed: 1 },
  );
});

function correlation(first: number[], second: number[]) {
  const centre = (values: number[]) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const [x, y] = [centre(first), centre(second)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

describeWithData('pronoun rates carry over to a translation', () => {
  test.each([
    ['de', ['news', 'chat', 'talks', 'software', 'social'].map((genre) => `de-en/test.${genre}`), ''],
    ['ar', ['ar-en/test'], '.gz'],
  ])('%s', async (language, stems, zipped) => {
    const signalsOf = async (side: string, ending: string) => {
      const read = (stem: string) =>
        collect(readDocuments([sharedData(`${stem}.${side}${ending}`)], { docs: sharedData(`${stem}.docs`) }));
      return (await Promise.all(stems.map(read))).flat().map(({ text }) => countSignals(text, side));
    };
    const sides = [await signalsOf(language, zipped), await signalsOf('en', '')];
    for (const name of ['firstPerson', 'secondPerson'] as const) {
      const [foreign, english] = sides.map((side) => side.map(({ tokens, counts }) => Number(counts[name]) / tokens));
      expect(correlation(foreign, english)).toBeGreaterThan(0.7);
    }
  });
});
