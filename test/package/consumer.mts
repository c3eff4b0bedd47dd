// A user's program. scripts/check-install.mjs compiles it against the installed package, then runs it.
import { openSystem, projectInfo, type ScoreResult, scoreTexts, translateLines } from 'genrewise';

const text = 'The ferry has left the harbour.';
const scores: ScoreResult = await scoreTexts([{ name: 'copy', lines: [text] }], [[text]]);
const { from } = await projectInfo('de-en');
const translations = await translateLines(await openSystem('de-en'), ['Guten Tag!', 'Danke.']);

// @ts-expect-error: this compiles only if the types have decayed to `any`.
export const misuse = () => projectInfo(7);

console.log(JSON.stringify({ bleu: Math.round(scores.systems[0].bleu ?? 0), from, lines: translations.length }));
