import { attempt, call, find, say } from './controls.js';
import { type Job, loadJob, saveJob } from './job.js';
import { SegmentList } from './segments.js';

const [text, direction, picker] = [
  find<HTMLTextAreaElement>('#text'),
  find<HTMLSelectElement>('#direction'),
  find<HTMLInputElement>('#file'),
];

function save(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function show(job: Job): Promise<void> {
  const { request, description } = job;
  const segments = new SegmentList(job);
  await segments.turnPage(0);
  const similar = description.similar.map(({ name, genre, corpus }) => `${name} (${genre ?? corpus})`);
  find('#name').textContent = request.file.name;
  find('#genre').textContent = description.genre;
  find('#similar').textContent = similar.join(', ') || 'no document of the project';
  find('#previous').onclick = (): unknown => attempt(() => segments.turnPage(-1));
  find('#next').onclick = (): unknown => attempt(() => segments.turnPage(1));
  find('#download').onclick = (): unknown =>
    attempt(async () => {
      say('Writing the file…');
      save(request.file.name, await segments.render());
      say('');
    });
  find('#result').hidden = false;
  say('');
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  say('Translating…');
  const [from, to] = direction.value.split(' ');
  const request = { from, to, file: { name: file.name, base64: await base64Of(file) } };
  const job = { request, description: await call('file/describe', request) };
  await saveJob(job);
  await show(job);
}

async function start(): Promise<void> {
  const { projects } = await call('projects', {});
  direction.replaceChildren(...projects.map(({ from, to }) => new Option(`${from} → ${to}`, `${from} ${to}`)));
  say('');
  const job = await loadJob();
  if (job) await show(job);
}

text.value = localStorage.getItem('text') ?? '';
text.oninput = (): void => localStorage.setItem('text', text.value);
find('#translate').onclick = (): unknown => attempt(() => open(new File([text.value], 'text.txt')));
picker.onchange = (): unknown => attempt(() => open(picker.files?.[0]));
find('#key').onchange = (): unknown => attempt(start);
document.ondragover = (event): void => event.preventDefault();
document.ondrop = (event): void => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  attempt(() => open(file));
};
attempt(start);
