import type { PhraseExplanation, Rival } from '../../backends/backend.js';
import { SIGNAL_NAMES } from '../../genre/signals/signals.js';
import type { TranslateFileOptions } from '../translate-file.js';
import { type DocumentExplanation, explainFile } from './file.js';
import { describeTopic } from './profile-text.js';

const FEATURES_SHOWN = 3;
/** A smaller lead would be printed as 0.00. */
const LEAST_LEAD = 0.005;
const NO_RIVAL = {
  table: 'the only translation',
  glossary: 'from the glossary',
  copied: 'copied',
  memory: 'from the memory',
};

const listOf = (features: Rival['features']): string =>
  features.map(({ name, lead }) => `${name} ${lead > 0 ? '+' : ''}${lead.toFixed(2)}`).join(', ');

export function reasonOf({ origin, runnerUp }: PhraseExplanation): string {
  if (!runnerUp) return NO_RIVAL[origin];
  const { target, margin, features } = runnerUp;
  const verdict =
    margin >= 0
      ? `beat "${target}" by ${margin.toFixed(2)}`
      : `the search missed "${target}", which is better by ${(-margin).toFixed(2)}`;
  const helped = listOf(features.filter(({ lead }) => lead >= LEAST_LEAD).slice(0, FEATURES_SHOWN));
  const hindered = listOf(features.filter(({ lead }) => lead <= -LEAST_LEAD).slice(-1));
  return [
    origin === 'table' ? '' : `${NO_RIVAL[origin]}; `,
    verdict,
    helped && `: ${helped}`,
    hindered && `; despite ${hindered}`,
  ].join('');
}

function documentText({ id, tag, tokens, counts, topics, lines }: DocumentExplanation): string {
  if (lines.length === 0) return '';
  const range = `lines ${lines[0].line}-${lines[lines.length - 1].line}`;
  const signals = SIGNAL_NAMES.filter((name) => counts[name]).map((name) => `${name} ${counts[name]}`);
  const rows = [
    id ? `Document ${id} (${range})` : `Unmarked text (${range})`,
    `  Genre:   ${tag.genre} (${tag.reason ?? `confidence ${tag.confidence.toFixed(2)}`})`,
    `  Signals: ${signals.join(', ') || 'none'} in ${tokens} tokens`,
    ...(topics.length > 0 ? [`  Topics:  ${topics.map(describeTopic).join('; ')}`] : []),
  ];
  for (const { line, source, text, phrases, changes } of lines) {
    if (phrases.length === 0 && !changes) continue;
    const pairs = phrases.map((phrase) => `${phrase.source} → ${phrase.target}`);
    const width = pairs.reduce((most, { length }) => Math.max(most, length), 0);
    rows.push('', `${line}: ${source}`, `${'='.padStart(String(line).length + 1)} ${text}`);
    rows.push(...phrases.map((phrase, at) => `    ${pairs[at].padEnd(width)}  ${reasonOf(phrase)}`));
    for (const { plain, steered, documents } of changes ?? []) {
      rows.push(
        `    "${steered}" for the model's "${plain}"${documents.length > 0 ? `, as in ${documents.join(', ')}` : ''}`,
      );
    }
  }
  return `${rows.join('\n')}\n\n`;
}

/** `explainFile` as readable text, or with `json` as a line of JSON for each document. */
export async function* explainAsText(
  path: string,
  file: string,
  options: TranslateFileOptions,
): AsyncGenerator<string> {
  for await (const document of explainFile(path, file, options)) {
    yield options.json ? `${JSON.stringify(document)}\n` : documentText(document);
  }
}
