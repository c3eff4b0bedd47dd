import { escapeXml, quoteXml } from '../xml-escape.js';

export interface Concept {
  source: string;
  target: string;
  note: string;
  example: { source: string; target: string };
}

const termGroup = (term: string, context: string): string =>
  `<tig><term>${escapeXml(term)}</term><descrip type="context">${escapeXml(context)}</descrip></tig>`;

/** A term base in TBX 2008, which CAT tools read more widely than its successor. */
export function* tbxLines(concepts: Concept[], from: string, to: string): Generator<string> {
  const [sourceTag, targetTag] = [from, to].map((tag) => quoteXml(tag.replaceAll('_', '-')));
  yield `<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang=${sourceTag}>
  <martifHeader><fileDesc><sourceDesc><p>Extracted by genrewise</p></sourceDesc></fileDesc></martifHeader>
  <text>
    <body>\n`;
  for (const [index, { source, target, note, example }] of concepts.entries()) {
    yield `      <termEntry id="c${index + 1}">
        <note>${escapeXml(note)}</note>
        <langSet xml:lang=${sourceTag}>${termGroup(source, example.source)}</langSet>
        <langSet xml:lang=${targetTag}>${termGroup(target, example.target)}</langSet>
      </termEntry>\n`;
  }
  yield '    </body>\n  </text>\n</martif>\n';
}
