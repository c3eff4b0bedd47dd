import { Hono } from 'hono';
import type { Service } from '../service.js';
import { glossaryRoutes } from './glossaries.js';
import { GlossaryStore } from './glossary-store.js';
import { languageRoutes } from './languages.js';
import { translateRoutes } from './translate.js';

export function deeplRoutes(service: Service): Hono {
  const glossaries = new GlossaryStore(service.directions[0].folder);
  return new Hono()
    .route('/', languageRoutes(service))
    .route('/v2', translateRoutes(service, glossaries))
    .route('/', glossaryRoutes(glossaries));
}
