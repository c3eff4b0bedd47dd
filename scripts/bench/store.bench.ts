import { join } from 'node:path';
import { importCorpora, trainProject } from 'genrewise';
import { type BenchRow, measureCall, measureCommand, root, sharedData } from './harness.js';

/** No peer keeps a store, so these rows stand alone. The whole training is compared with Moses elsewhere. */
export default async function* benchmarkStore(scratch: string): AsyncGenerator<BenchRow> {
  const project = join(scratch, 'de-en');
  const run = (work: string, ...args: string[]): BenchRow => ({ work, ours: measureCommand(scratch, args) });
  yield run('import de-en', 'import', project, sharedData('de-en', 'train'), '--from', 'de', '--to', 'en');
  yield run(
    'import ar-en',
    'import',
    join(scratch, 'ar-en'),
    sharedData('ar-en', 'train'),
    '--from',
    'ar',
    '--to',
    'en',
  );
  yield run('info de-en', 'info', project);
  yield run('train de-en', 'train', project);
  yield run('train de-en again, with nothing changed', 'train', project);
  yield run('import dev.news into de-en', 'import', project, sharedData('de-en', 'dev.news'));
  yield run('train de-en after adding dev.news', 'train', project);

  const demo = join(scratch, 'demo');
  const ours = await measureCall(async () => {
    await importCorpora(demo, [join(root, 'data', 'demo', 'train')], { from: 'de', to: 'en' });
    await trainProject(demo);
  });
  yield { work: 'import and train the demo corpus (library)', ours };
}
