import { z } from 'zod';

const share = z.number().min(0).max(1);
const index = z.int().min(0);
const text = z.string();
const texts = z.array(text).min(1);

const languages = {
  from: text.optional().describe('A language tag. Needed only to choose among several projects'),
  to: text.optional(),
};
const document = text.optional().describe('Pairs that were learnt under this id count most');
const file = z.object({ name: text.min(1).describe('Its ending names the format'), base64: z.base64() });

const problem = z.object({ kind: text, severity: z.enum(['error', 'warning']), message: text });
const segment = z.object({
  source: text,
  text,
  origin: z.enum(['memory', 'repaired', 'machine', 'source']),
  match: share,
  confidence: share,
  problems: z.array(text),
});
const reviewed = segment.extend({ findings: z.array(problem), reasons: z.array(text) });
const genre = z.object({ genre: text, confidence: share });

export type Problem = z.output<typeof problem>;
export type ReviewedSegment = z.output<typeof reviewed>;

/** Our own interface. Each is a POST to `/api/NAME`, which these schemas both check and describe. */
export const OPERATIONS = {
  projects: {
    summary: 'List the directions that are served',
    request: z.object({}),
    reply: z.object({ projects: z.array(z.object({ from: text, to: text })) }),
  },
  translate: {
    summary: 'Translate texts as one document',
    request: z.object({
      ...languages,
      texts,
      document,
      format: z.enum(['text', 'html', 'xml']).optional(),
      context: text.optional(),
      terms: z.array(z.object({ source: text, target: text })).optional(),
      minConfidence: share.optional(),
    }),
    reply: z.object({ translations: z.array(z.object({ text, segments: z.array(segment) })) }),
  },
  learn: {
    summary: 'Store confirmed pairs, which serve the next request',
    request: z.object({
      ...languages,
      pairs: z.array(z.object({ source: text, target: text, document, context: text.optional() })).min(1),
    }),
    reply: z.object({ learnt: index }),
  },
  check: {
    summary: 'Check a bilingual file, or a source file and its translation',
    request: z.object({ from: text, to: text, file, translation: file.optional() }),
    reply: z.object({ findings: z.array(problem.extend({ line: index })) }),
  },
  tag: {
    summary: 'Give each text a genre',
    request: z.object({ texts }),
    reply: z.object({ tags: z.array(genre) }),
  },
  'file/describe': {
    summary: "Give a file's genre, its number of open segments, and the most similar training documents",
    request: z.object({ ...languages, file }),
    reply: genre.extend({
      segments: index,
      similar: z.array(z.object({ corpus: text, name: text, genre: text.nullable(), similarity: z.number() })),
    }),
  },
  'file/draft': {
    summary: "Draft some of a file's segments, with reasons and findings",
    request: z.object({ ...languages, file, start: index, count: index.max(500) }),
    reply: z.object({ segments: z.array(reviewed) }),
  },
  'file/confirm': {
    summary: "Learn the translation of one of a file's segments",
    request: z.object({ ...languages, file, segment: index, text }),
    reply: z.object({ findings: z.array(problem) }),
  },
  'file/render': {
    summary: 'Write the file with these translations, by segment from 0, and drafts for the rest',
    request: z.object({ ...languages, file, translations: z.record(text.regex(/^\d+$/), text).default({}) }),
    reply: z.object({ text }),
  },
};

export type Operation = keyof typeof OPERATIONS;
export type RequestOf<Name extends Operation> = z.output<(typeof OPERATIONS)[Name]['request']>;
export type ReplyOf<Name extends Operation> = z.output<(typeof OPERATIONS)[Name]['reply']>;

const jsonOf = (schema: z.ZodType): object => ({
  content: { 'application/json': { schema: z.toJSONSchema(schema, { io: 'input' }) } },
});

export function openApiDescription(): object {
  const refusal = { description: 'The request was refused', ...jsonOf(z.object({ error: text })) };
  const paths = Object.entries(OPERATIONS).map(([name, { summary, request, reply }]) => {
    const responses = { 200: { description: 'Done', ...jsonOf(reply) }, '4XX': refusal };
    return [`/api/${name}`, { post: { summary, requestBody: { required: true, ...jsonOf(request) }, responses } }];
  });
  return {
    openapi: '3.1.0',
    info: { title: 'genrewise', version: '1' },
    paths: Object.fromEntries(paths),
    components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
    security: [{}, { key: [] }],
  };
}
