import { expect, it } from 'vitest';
import { choiceFor } from '../../../src/backends/phrase/choice.js';

const TEXTS = ['замок', 'связка ключей', 'связки ключей', 'связку ключей'];
const chosen = (request, length) => TEXTS[choiceFor(request, length).choose(TEXTS, [0, -0.5, -1, -1])];

it('a short message gets the wording that agrees with the others, and any other line its best', () => {
  expect(chosen({ areMessages: true }, 3)).toBe('связка ключей');
  expect([chosen({}, 3), chosen({ areMessages: true }, 40), chosen({ areMessages: true, nBest: 4 }, 3)]).toEqual(
    new Array(3).fill('замок'),
  );
});
