/** Series colours, chosen to stay apart under the common colour-vision deficiencies. */
export const SERIES_COLORS = [
  '#3f6fd1',
  '#e69f00',
  '#009e73',
  '#d55e00',
  '#a463c9',
  '#56b4e9',
  '#8c6d4f',
  '#ee8bb5',
  '#8a919c',
  '#a3b52c',
];

export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2330; --soft: #5b6575; --rule: #e0e4ea;
  --accent: #2f5bb7; --mark: #ffe9a3; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171d; --card: #1d222b; --ink: #e5e9f0; --soft: #9ba6b6; --rule: #323a47; --accent: #8fb0f5;
    --mark: #62501a; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; max-width: 72rem; padding: 2rem 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.75rem; overflow-wrap: anywhere; }
h2 { margin: 0 0 .25rem; font-size: 1.2rem; }
h3 { margin: .75rem 0 .25rem; font-size: 1rem; }
li > h3:first-child { margin-top: 0; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin: .75rem 0; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
section { margin: 1rem 0; padding: 1.25rem; border: 1px solid var(--rule); border-radius: 10px;
  background: var(--card); }
.note { margin: .25rem 0 .75rem; color: var(--soft); overflow-wrap: anywhere; }
small { color: var(--soft); }
code { font-size: .85em; overflow-wrap: anywhere; }
mark { border-radius: 3px; background: var(--mark); color: inherit; }
.segment { margin: .15rem 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.scroll { margin: .5rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .6rem; border-bottom: 1px solid var(--rule); text-align: start; vertical-align: top; }
th { color: var(--soft); font-size: .85rem; font-weight: 600; }
tbody tr:last-child td { border-bottom: 0; }
.number { text-align: end; white-space: nowrap; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: .25rem 1.5rem; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; margin: .75rem 0; }
.figures dt { color: var(--soft); font-size: .85rem; }
.figures dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
figure { margin: 1rem 0; overflow-x: auto; }
figcaption { font-weight: 600; }
figure > svg { display: block; width: 100%; min-width: 30rem; max-width: 54rem; height: auto; overflow: visible; }
figure > svg text { white-space: pre; }
.legend { display: flex; flex-wrap: wrap; gap: .15rem 1rem; margin: .25rem 0; font-size: .85rem; }
.legend svg { margin-inline-end: .35rem; }
.searchable input { width: min(26rem, 100%); margin-inline-end: .75rem; padding: .45rem .7rem;
  border: 1px solid var(--soft); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }
.searchable output { color: var(--soft); }
.searchable > ol { margin: .75rem 0 0; padding: 0; list-style: none; }
.searchable > ol > li { padding: .75rem 0; border-top: 1px solid var(--rule); }
button, select { max-width: 100%; padding: .4rem 1rem; font: inherit; }
@media print { body { background: none; } nav, input, button, select { display: none; } section { border: 0; padding: 0; } }
`;

/** Filters each searchable list by all the words typed, ignoring case and accents, and shows it a page at a time. */
export const SCRIPT = String.raw`
const fold = (text) => text.normalize('NFKD').toLowerCase().replace(/[\p{Mn}\p{Cf}]/gu, '');
for (const list of document.querySelectorAll('.searchable')) {
  const [input, output, { children }, more] = list.children;
  const items = [...children];
  const pageSize = Number(list.dataset.pageSize);
  let texts;
  let limit = pageSize;
  const show = () => {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    if (words.length > 0) texts ??= items.map((item) => fold(item.textContent));
    let found = 0;
    items.forEach((item, index) => {
      item.hidden = !words.every((word) => texts[index].includes(word)) || ++found > limit;
    });
    output.value = found + ' of ' + items.length;
    more.hidden = found <= limit;
  };
  input.addEventListener('input', () => { limit = pageSize; show(); });
  more.addEventListener('click', () => { limit *= 2; show(); });
  show();
}
`;
