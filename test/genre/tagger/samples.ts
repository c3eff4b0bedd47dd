import { Random } from '../../../src/core/random.js';

/** Model-written sentences in three styles. */
const SENTENCES = {
  news: [
    'The minister said on Tuesday that the budget would rise by 4 percent.',
    'Police arrested two men after the crash, a spokesman told reporters.',
    'The company reported a loss of 12 million dollars in the third quarter.',
    'Officials said the election would be held in March.',
    'According to the government, about 300 people were evacuated on Monday.',
    'The council approved the plan last week, the mayor said.',
  ],
  chat: [
    'Hi, how can I help you today?',
    'Oh great, thank you so much!',
    'Sorry, could you tell me your name?',
    'Yes, sure! What time do you want to come?',
    'Okay, is there anything else you need?',
    'No thanks, I think that is all. Bye!',
  ],
  recipe: [
    'Chop the onions and fry them in butter until soft.',
    'Add the flour, stir well and simmer for 10 minutes.',
    'Preheat the oven and grease a large baking dish.',
    'Season with salt and pepper, then serve hot.',
    'Pour the sauce over the pasta and sprinkle with cheese.',
    'Whisk the eggs with sugar and fold in the cream.',
  ],
};

export function sampleDocuments(perGenre: number, seed = 1) {
  const random = new Random(seed);
  return Object.entries(SENTENCES).flatMap(([genre, sentences]) =>
    Array.from({ length: perGenre }, (_, index) => ({
      id: `${genre}-${index}`,
      genre,
      text: random
        .shuffle([...sentences])
        .slice(0, 3)
        .join('\n'),
    })),
  );
}

export const FRENCH =
  'Nous avons visité plusieurs châteaux pendant les vacances, et chaque soir nous dînions au bord du fleuve.';
export const GIBBERISH = 'asdf qwer zxcv hjkl uiop bnmq sdfg wqrt xcvb dfgh jklz';

export const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const parseLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
