import { Hono } from 'hono';
import { similarDocuments } from '../engine/explain/similar-documents.js';
import { learnPairs } from '../engine/learn.js';
import type { Translatable } from '../formats/translatable.js';
import type { GenreJudgement } from '../genre/tagger/judgement.js';
import { loadTagger } from '../genre/tagger/model.js';
import { GenreTagger } from '../genre/tagger/tagger.js';
import { withProject } from '../project/database/project.js';
import { checkDelivery } from '../quality/check/check.js';
import { withoutMarkers, writeContent } from '../text/segments/segment.js';
import { read } from './fields.js';
import { Review } from './review.js';
import { OPERATIONS, type Operation, openApiDescription, type ReplyOf, type RequestOf } from './schemas.js';
import type { Direction, Service } from './service.js';
import { openUpload, type Upload, withFiles } from './uploads.js';

type Handlers = { [Name in Operation]: (request: RequestOf<Name>) => Promise<ReplyOf<Name>> };
type FileRequest = RequestOf<'file/describe'>;

const SIMILAR_DOCUMENTS = 5;
/** Enough segments to tell what a file is like. */
const SAMPLED_SEGMENTS = 500;

const decoded = ({ name, base64 }: FileRequest['file']): Upload => ({ name, bytes: Buffer.from(base64, 'base64') });

function handlersOf(service: Service): Handlers {
  let tagger: GenreTagger | undefined;
  const tag = (text: string): GenreJudgement => {
    tagger ??= new GenreTagger(loadTagger());
    return tagger.tag(text);
  };
  const open = async (request: FileRequest): Promise<[Direction, Translatable]> => {
    const upload = decoded(request.file);
    const direction = service.direction(request, upload.bytes.toString());
    return [direction, await openUpload(upload, direction)];
  };
  const review = async (request: FileRequest): Promise<Review> =>
    new Review(service, ...(await open(request)), request.file.name);

  return {
    projects: async () => ({ projects: service.directions }),
    async translate({ texts, ...request }: RequestOf<'translate'>): Promise<ReplyOf<'translate'>> {
      const translated = await service.translateTexts(service.direction(request, texts.join('\n')), texts, request);
      const translations = translated.map(({ text, segments }) => ({
        text,
        segments: segments.map((each) => ({ ...each, source: writeContent(each.source.content) })),
      }));
      return { translations };
    },
    async learn({ pairs, ...languages }: RequestOf<'learn'>): Promise<ReplyOf<'learn'>> {
      await learnPairs(service.directionToTeach(languages).engine, pairs);
      return { learnt: pairs.length };
    },
    check: ({ file, translation, from, to }) =>
      withFiles([file, translation ?? []].flat().map(decoded), ([source, target]) =>
        checkDelivery(source, target, { from, to }),
      ),
    tag: async ({ texts }) => ({ tags: texts.map(tag) }),
    async 'file/describe'(request: FileRequest): Promise<ReplyOf<'file/describe'>> {
      const [{ folder }, { segments }] = await open(request);
      const lines = segments.slice(0, SAMPLED_SEGMENTS).map(({ text }) => withoutMarkers(text));
      const similar = await withProject(folder, {}, (project) => similarDocuments(project, lines, SIMILAR_DOCUMENTS));
      return { ...tag(lines.join('\n')), segments: segments.length, similar };
    },
    'file/draft': async (request) => ({ segments: await (await review(request)).draft(request.start, request.count) }),
    'file/confirm': async (request) => ({
      findings: await (await review(request)).confirm(request.segment, request.text),
    }),
    'file/render': async (request) => ({ text: await (await review(request)).render(request.translations) }),
  };
}

export function apiRoutes(service: Service): Hono {
  const app = new Hono().get('/openapi.json', (c) => c.json(openApiDescription()));
  const handlers = handlersOf(service);
  for (const [name, { request, reply }] of Object.entries(OPERATIONS)) {
    const handle = handlers[name as Operation] as (request: unknown) => Promise<unknown>;
    // Parsing the reply drops whatever the description does not name.
    app.post(`/${name}`, async (c) => c.json(reply.parse(await handle(await read(c, request)))));
  }
  return app;
}
