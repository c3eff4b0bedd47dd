import { escapeXml, quoteXml } from '../xml-escape.js';

export interface Concept {
  source: string;
  /** The first is preferred, and the others are admitted. */
  targets: string[];
  note: string;
  example: { source: string; target: string };
}

function termGroup(term: string, status?: string, context?: string): string {
  const details = [
    status && `<termNote type="administrativeStatus">${status}Term-admn-sts</termNote>`,
    context && `<descrip type="context">${escapeXml(context)}</descrip>`,
  ];
  return `          <tig><term>${escapeXml(term)}</term>${details.filter(Boolean).join('')}</tig>\n`;
}

/** A term base in TBX 2008, which CAT tools read more widely than its successor. */
export function* tbxLines(concepts: Concept[], from: string, to: string): Generator<string> {
  const [sourceTag, targetTag] = [from, to].map((tag) => quoteXml(tag.replaceAll('_', '-')));
  yield `<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang=${sourceTag}>
  <martifHeader><fileDesc><sourceDesc><p>Extracted by genrewise</p></sourceDesc></fileDesc></martifHeader>
  <text>
    <body>\n`;
  for (const [index, { source, targets, note, example }] of concepts.entries()) {
    const [preferred, ...admitted] = targets;
    yield `      <termEntry id="c${index + 1}">
        <note>${escapeXml(note)}</note>
        <langSet xml:lang=${sourceTag}>
${termGroup(source, undefined, example.source)}        </langSet>
        <langSet xml:lang=${targetTag}>
${termGroup(preferred, 'preferred', example.target)}${admitted.map((term) => termGroup(term, 'admitted')).join('')}        </langSet>
      </termEntry>\n`;
  }
  yield '    </body>\n  </text>\n</martif>\n';
}
