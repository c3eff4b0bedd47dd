import { readFileSync } from 'node:fs';
import { describePlace } from '../../core/errors.js';
import { packagePath } from '../../core/package-files.js';
import type { Pair } from '../types.js';
import { escapeXml, fitsXml, quoteXml } from '../xml-escape.js';
import type { WriteJob } from './writer.js';

const property = (type: string, value: string | undefined): string =>
  value === undefined ? '' : `      <prop type="${type}">${escapeXml(value)}</prop>\n`;

const variant = (language: string, text: string): string =>
  `      <tuv xml:lang=${language}><seg>${escapeXml(text)}</seg></tuv>\n`;

export async function* tmxLines({ batches, from = '', to = '', reporter }: WriteJob): AsyncGenerator<string> {
  const [sourceTag, targetTag] = [from, to].map((tag) => quoteXml(tag.replaceAll('_', '-')));
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const tool = `creationtool="genrewise" creationtoolversion="${version}" o-tmf="genrewise"`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header ${tool} segtype="sentence" datatype="plaintext" adminlang="en" srclang=${sourceTag}/>
  <body>\n`;

  let cleaned = 0;
  let firstCleaned = '';
  const unit = ({ source, target, references = [], document, genre, file, line }: Pair): string => {
    if (![source, target, ...references, document ?? '', genre ?? ''].every(fitsXml) && cleaned++ === 0) {
      firstCleaned = describePlace(file, line);
    }
    const targets = [target, ...references].map((text) => variant(targetTag, text)).join('');
    const properties = property('x-document', document) + property('x-genre', genre);
    return `    <tu>\n${properties}${variant(sourceTag, source)}${targets}    </tu>\n`;
  };
  for await (const pairs of batches) yield pairs.map(unit).join('');
  yield '  </body>\n</tmx>\n';
  if (cleaned > 0) {
    reporter?.warn(
      `${firstCleaned}: control characters that XML cannot hold became spaces (pairs affected: ${cleaned})`,
    );
  }
}
