import { type Html, html, note, type Section } from '../../core/pages/page.js';
import type { Decision } from '../../formats/decisions.js';
import type { Review } from './review.js';

/** Gathers the choices of the page, after those of earlier reviews, and offers them as one file. */
const SCRIPT = `
const save = document.querySelector('[data-review]');
const choices = [...document.querySelectorAll('[data-decisions]')];
const decided = (choice) => {
  const select = choice.querySelector('select');
  const typed = choice.querySelector('input');
  const [decisions, value] = [JSON.parse(choice.dataset.decisions), select.value];
  if (typed) typed.hidden = value !== 'other';
  if (value === 'dismiss') return decisions;
  const pick = value === 'other' ? typed.value.trim() : select.selectedOptions[0].dataset.pick;
  return pick ? [{ ...decisions[0], pick }] : [];
};
let isSaved = true;
const count = () => {
  save.nextElementSibling.value = choices.filter((choice) => decided(choice).length > 0).length + ' of ' + choices.length + ' decided';
};
for (const choice of choices) choice.addEventListener('input', () => { isSaved = false; count(); });
save.addEventListener('click', () => {
  const review = JSON.parse(save.dataset.review);
  review.decisions = review.decisions.concat(choices.flatMap(decided));
  const href = URL.createObjectURL(new Blob([JSON.stringify(review, null, 2)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'decisions.json' }).click();
  isSaved = true;
});
addEventListener('beforeunload', (event) => isSaved || event.preventDefault());
addEventListener('pageshow', count);
`;

/** Lets the reviewer dismiss a finding, which saves `decisions`, or give the first of those one of the `picks`. */
export function decisionControl(decisions: Decision[], picks: string[] = []): Html {
  const options = picks.map((pick) => html`<option data-pick="${pick}" value="pick ${pick}">Use ${pick}</option>`);
  const other = picks.length > 0 && html`<option value="other">Use another…</option>`;
  return html`<p data-decisions="${JSON.stringify(decisions)}"><select aria-label="Decision">
<option value="">Undecided</option>${options}${other}<option value="dismiss">Dismiss</option></select>
${other && html`<input dir="auto" aria-label="The translation to use" hidden>`}</p>`;
}

export function decisionsSection({ decisions, languages: { from, to } }: Review): Section {
  const earlier =
    decisions.length > 0 && note(`The file will also hold the ${decisions.length} decisions that this run was given.`);
  return {
    title: 'Decisions',
    note: html`Decide on findings, save, and give the file to the next run as <code>--decisions</code>.`,
    body: html`<button type="button" data-review="${JSON.stringify({ from, to, decisions })}">Save decisions</button> <output></output>${earlier}`,
    script: SCRIPT,
  };
}
