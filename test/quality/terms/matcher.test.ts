import { describe, expect, it } from 'vitest';
import { breachesIn, describeBreach } from '../../../src/quality/terms/breaches.js';
import { KnownForms } from '../../../src/quality/terms/known-forms.js';
import { TermMatcher } from '../../../src/quality/terms/matcher.js';

const matcherOf = (languages, ...entries) => {
  const [from, to] = languages.split('-');
  return new TermMatcher(
    entries.map(([source, target, more]) => ({ source, target, ...more })),
    { from, to },
  );
};

describe('a term in the source', () => {
  it.each([
    ['de-en', 'Haus', 'house', 'In den Häusern ist Licht.', 'Häusern'],
    ['de-en', 'Thema', 'topic', 'Zwei Themen fehlen.', 'Themen'],
    ['de-en', 'Ärztin', 'doctor', 'Fragen Sie die Ärztinnen.', 'Ärztinnen'],
    ['de-en', 'Preis', 'price', 'Die Preise steigen.', 'Preise'],
    ['de-en', 'externe Platte', 'external disk', 'Auf externen Platten', 'externen Platten'],
    ['de-en', 'abmelden', 'log out', 'Sie wurden abgemeldet.', 'abgemeldet'],
    ['de-en', 'abmelden', 'log out', 'Melden Sie sich bitte ab.', 'Melden'],
    ['de-en', 'schließen', 'close', 'Es wird geschlossen.', 'geschlossen'],
    ['de-en', 'DRUCKERPATRONE', 'cartridge', 'Die Druckerpatrone ist leer.', 'Druckerpatrone'],
    ['en-de', 'directory', 'Verzeichnis', 'Two _Directories', '_Directories'],
    ['en-de', 'PDF', 'PDF-Datei', 'Merge the PDFs.', 'PDFs'],
    ['en-de', 'drop', 'ablegen', 'It was dropped.', 'dropped'],
    ['en-de', 'drop down list', 'Aufklappliste', 'Use drop-down lists.', 'drop-down lists'],
    ['fr-en', 'journal', 'log', 'Lisez les journaux.', 'journaux'],
    ['es-en', 'guardar', 'save', 'Archivo guardado', 'guardado'],
    ['fi-en', 'tiedosto', 'file', 'Virhe tiedostossa', 'tiedostossa'],
    ['cs-en', 'složka', 'folder', 'Dvě složky', 'složky'],
    ['zh-en', '打印机', 'printer', '请连接打印机。', '打印机'],
  ])('%s: %s (%s) stands in "%s"', (languages, term, target, text, typed) => {
    expect(matcherOf(languages, [term, target]).termsIn(text)).toMatchObject([{ term, source: typed }]);
  });

  it.each([
    ['de-en', 'UM', 'unit manager', 'Es geht um Geld.'],
    ['de-en', 'Spiel', 'game', 'Der Spieler wartet.'],
    ['de-en', 'Wagen', 'car', 'Wir wagen es.'],
    ['de-en', 'Kohl', 'cabbage', 'Die Kohle ist schwarz.'],
    ['de-en', 'drucken', 'print', 'Der Druck steigt.'],
    ['en-de', 'led', 'führte', 'The LED is on.'],
    ['en-de', 'IT', 'EDV', 'It is late.'],
    ['en-de', 'build', 'Version', 'The building is tall.'],
    ['en-de', 'free', 'frei', 'It is non-free.'],
    ['es-en', 'caso', 'case', 'Mi casa'],
  ])('%s: %s (%s) is not in "%s"', (languages, term, target, text) => {
    expect(matcherOf(languages, [term, target]).termsIn(text)).toEqual([]);
  });

  it('keeps to its case where the glossary asks for that', () => {
    const matcher = matcherOf('en-de', ['Word', 'Word', { matchesCase: true }]);
    expect(matcher.termsIn('Type a word in Word.')).toMatchObject([{ start: 15, end: 19 }]);
  });

  it('is found in a part of a compound that a corpus can split', () => {
    const partsOf = (word) => (word === 'Vertragspartner' ? ['Vertrag', '-', 'Partner'] : [word, '-']);
    const matcher = new TermMatcher([{ source: 'Partner', target: 'party' }], { from: 'de', to: 'en' }, { partsOf });
    expect(matcher.termsIn('Der Vertragspartner -x')).toMatchObject([{ start: 12, end: 19 }]);
  });

  it('goes to the longer term, and to the closer form', () => {
    const matcher = matcherOf('en-de', ['new card', 'A'], ['card of fate', 'B'], ['setting', 'C'], ['settings', 'D']);
    expect(matcher.termsIn('new card of fate settings').map(({ allowed }) => allowed[0].target)).toEqual(['B', 'D']);
  });
});

describe('a term in the translation', () => {
  it.each([
    ['ru', 'строка', 'Нет строк.', true],
    ['ru', 'ссылка', 'Нет ссылок.', true],
    ['ru', 'уровень', 'Выбор уровня', true],
    ['ru', 'учётная запись', 'Нет учетных записей', true],
    ['ru', 'сохранить', 'Файл сохраняется', true],
    ['ru', 'доступный', 'Файл недоступен', false],
    ['pl', 'format', 'W tym formacie', true],
    ['pl', 'błąd', 'Brak błędów', true],
    ['pl', 'okno', 'Lista okien', true],
    ['pl', 'książka', 'W książce', true],
    ['pl', 'widoczny', 'Jest niewidoczny', false],
    ['de', 'Datei', 'Der Dateiname fehlt.', true],
    ['de', 'Buch', 'Zwei Adressbücher', true],
    ['de', 'auswählen', 'Wählen Sie eines aus.', true],
    ['de', 'auswählen', 'Wählen Sie eines ab.', false],
    ['de', 'bekannt', 'Ein unbekannter Fehler', false],
    ['de', 'installieren', 'Jetzt deinstallieren', false],
    ['de', 'Druck', 'Der Drucker', false],
    ['de', 'Draht', 'Es ist drahtlos.', false],
    ['fr', 'mot de passe', 'Les mots de passe', true],
    ['fr', 'activer', 'Il est désactivé.', false],
    ['ja', '開く', 'ファイルを開きます', true],
    ['ja', 'ファイル', 'ファイルシステム', true],
    ['ja', '表示', '非表示にする', false],
    ['zh', '文件夹', '打开文件夹。', true],
    ['zh', '可用', '不可用', false],
  ])('%s: %s in "%s": %s', (language, target, text, isThere) => {
    expect(breachesIn(matcherOf(`en-${language}`, ['thing', target]), 'A thing', text).length === 0).toBe(isThere);
  });

  it('may be its opposite where the source negates it', () => {
    expect(breachesIn(matcherOf('en-de', ['known', 'bekannt']), 'It is not known.', 'Es ist unbekannt.')).toEqual([]);
  });

  it('must not be a forbidden one, even inside a compound, unless an allowed term holds it', () => {
    const forbidden = { status: 'forbidden' };
    const matcher = matcherOf(
      'en-de',
      ['disk', 'Platte'],
      ['disk', 'Festplatte', forbidden],
      ['drive', 'Festplattenlaufwerk'],
      ['drive', 'Laufwerk', forbidden],
      ['', 'Handy', forbidden],
    );
    const check = (source, translation) => breachesIn(matcher, source, translation).map(describeBreach);
    expect(check('A disk', 'Eine Festplatte')).toEqual(['“Festplatte” is forbidden; the glossary has “Platte”']);
    expect(check('A drive', 'Ein Festplattenlaufwerk')).toEqual([]);
    expect(check('Two phones', 'Zwei Handys')).toEqual(['“Handy” is forbidden']);
  });
});

it('offers the forms that the corpus has, and no singular for a plural', () => {
  const matcher = matcherOf('en-de', ['book', 'Buch']);
  const forms = new KnownForms(matcher.languages, () => ['Buch', 'Bücher', 'Büchern', 'buchen', 'Buchung']);
  const [one, many] = matcher.termsIn('a book, two books').map((match) => forms.formsFor(match));
  expect([one[0], many]).toEqual(['Buch', ['Bücher', 'Büchern']]);
});
