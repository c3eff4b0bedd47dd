import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { packagePath } from '../core/package-files.js';
import { STYLE } from '../core/pages/assets.js';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

const OWN_STYLE = `
button, input, select, textarea { font: inherit; }
button { padding: .3rem .9rem; }
textarea { display: block; width: 100%; padding: .4rem .6rem; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: inherit; field-sizing: content; }
#text { min-height: 6rem; max-height: 14rem; }
.controls { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin: .75rem 0 0; }
#status { position: sticky; top: 0; margin: 0; padding: .4rem .8rem; background: var(--mark); border-radius: 6px; }
#status:empty { padding: 0; }
#segments { margin: .75rem 0 0; padding-inline-start: 3rem; }
#segments > li { padding: .6rem 0; border-top: 1px solid var(--rule); }
#segments ul { margin: .2rem 0; padding-inline-start: 1.2rem; font-size: .85rem; }
#segments .controls { margin: .3rem 0 0; justify-content: space-between; }
#segments .changed textarea { background: var(--mark); }
summary { color: var(--soft); font-size: .85rem; cursor: pointer; }
.error { color: #d55e00; font-weight: 600; }
`;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>genrewise</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>
<h1>genrewise</h1>
<p class="note">Correct a draft, and the later ones follow you.</p>
<p id="status" role="status"></p>
<section>
  <label for="text">Paste text, or drop a file on this page</label>
  <textarea id="text" dir="auto"></textarea>
  <div class="controls">
    <select id="direction" aria-label="Languages"></select>
    <button id="translate">Translate</button>
    <input id="file" type="file" aria-label="File to translate">
    <label id="key-field" hidden>Key <input id="key" type="password"></label>
  </div>
</section>
<section id="result" hidden>
  <h2 id="name"></h2>
  <p class="note">Genre: <b id="genre"></b>. Most like: <span id="similar"></span></p>
  <div class="controls">
    <button id="previous">Previous</button> <span id="range"></span> <button id="next">Next</button>
    <button id="download">Download</button> <small>Ctrl+Enter confirms a segment and teaches it.</small>
  </div>
  <ol id="segments"></ol>
</section>
<template id="row">
  <li><div class="columns">
    <div><p class="segment" dir="auto"></p><details><summary>Why</summary><ul class="reasons" dir="ltr"></ul></details></div>
    <div><textarea dir="auto" rows="1"></textarea><ul class="findings"></ul>
      <div class="controls"><small class="trust"></small><button>Confirm</button></div></div>
  </div></li>
</template>
</html>`;

export function pageRoutes(): Hono {
  return new Hono()
    .get('/', (c) => c.html(PAGE, 200, { 'Content-Security-Policy': POLICY }))
    .get('/page.css', (c) => c.body(STYLE + OWN_STYLE, 200, { 'Content-Type': 'text/css' }))
    .get('/page.js', async (c) =>
      c.body(await readFile(packagePath('dist', 'page.js'), 'utf8'), 200, { 'Content-Type': 'text/javascript' }),
    );
}
