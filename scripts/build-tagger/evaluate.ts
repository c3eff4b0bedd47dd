// Prints the bundled tagger's accuracy on sources it never saw: npx tsx scripts/build-tagger/evaluate.ts DATA [tuning]
import { calibrationError } from '../../src/genre/tagger/calibration.js';
import { loadTagger } from '../../src/genre/tagger/model.js';
import { GenreTagger } from '../../src/genre/tagger/tagger.js';
import { LANGUAGES } from './sources.js';
import { readUnseen } from './unseen.js';
import { GENRES_OF_REGISTER, readWebPages } from './web-pages.js';

const [data, half] = process.argv.slice(2);
if (data === undefined) throw new Error('Name the folder DATA. See data/tagger/CREDITS.md.');

const tagger = new GenreTagger(loadTagger());
const sets = (await readUnseen(data, half === 'tuning' ? 'tuning' : 'report')).map(
  ({ name, genre, language, texts }) => {
    // An unfamiliar language counts as an error; a text that is too short is counted apart.
    const judged = texts.map((text) => tagger.tag(text)).filter(({ reason }) => reason !== 'too few words');
    const judgements = judged.map((tag) => ({ confidence: tag.confidence, isRight: tag.genre === genre }));
    const accuracy = judgements.filter(({ isRight }) => isRight).length / judged.length;
    return { name, genre, language, judgements, accuracy, tooShort: texts.length - judged.length };
  },
);

console.table(
  sets.map(({ judgements, accuracy, ...set }) => ({
    ...set,
    judged: judgements.length,
    accuracy: accuracy.toFixed(2),
  })),
);
for (const language of LANGUAGES) {
  const own = sets.filter((set) => set.language === language);
  const mean = own.reduce((sum, { accuracy }) => sum + accuracy, 0) / own.length;
  const judgements = own.flatMap((set) => set.judgements);
  const sure = judgements.filter(({ confidence }) => confidence >= 0.8);
  console.log(language, {
    meanOverSources: mean.toFixed(3),
    calibrationError: calibrationError(judgements).toFixed(3),
    shareWithConfidenceFrom80: (sure.length / judgements.length).toFixed(3),
    accuracyOfThose: (sure.filter(({ isRight }) => isRight).length / sure.length).toFixed(3),
  });
}

const onWeb = (await readWebPages(data, ['en'], 'test'))
  .filter(({ genre }) => genre in GENRES_OF_REGISTER)
  .map(({ genre: register, text }) => {
    const { genre, confidence } = tagger.tag(text);
    return { confidence, isRight: GENRES_OF_REGISTER[register].includes(genre) };
  });
console.log('web pages', {
  shareWithGenreOfTheirRegister: (onWeb.filter(({ isRight }) => isRight).length / onWeb.length).toFixed(3),
  calibrationError: calibrationError(onWeb).toFixed(3),
});
