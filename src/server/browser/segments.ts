import type { Problem, ReviewedSegment } from '../schemas.js';
import { attempt, call, find, say } from './controls.js';
import { type Job, openProgress } from './job.js';

const PAGE_SIZE = 50;
const ORIGINS = { memory: 'From the memory', repaired: 'Repaired', machine: 'Machine', source: 'Not translated' };

const percent = (share: number): string => `${Math.round(100 * share)}%`;

const trustOf = ({ origin, match, confidence }: ReviewedSegment): string =>
  `${ORIGINS[origin]}${match > 0 ? `, match ${percent(match)}` : ''}, confidence ${percent(confidence)}`;

const item = (textContent: string, className: string = ''): HTMLElement =>
  Object.assign(document.createElement('li'), { textContent, className });

function showFindings(row: Element, findings: Omit<Problem, 'kind'>[]): void {
  find('.findings', row).replaceChildren(...findings.map(({ message, severity }) => item(message, severity)));
}

/** The segments of a job, a page at a time. */
export class SegmentList {
  private readonly list: HTMLOListElement = find('#segments');
  private readonly progress: ReturnType<typeof openProgress>;
  /** The drafts that were shown, so that the download holds what was seen. */
  private readonly seen: Record<string, string> = {};
  /** Of the latest request for drafts. An earlier one that answers later is outdated. */
  private turn: number = 0;

  constructor(private readonly job: Job) {
    this.progress = openProgress(job);
  }

  async turnPage(pages: number): Promise<void> {
    const { progress, list, job } = this;
    const start = progress.start + pages * PAGE_SIZE;
    const segments = await this.draftsFrom(start, PAGE_SIZE);
    if (!segments) return;
    progress.start = start;
    progress.save();
    list.start = start + 1;
    list.replaceChildren(...segments.map((segment, at) => this.rowOf(segment, start + at)));
    const [end, total] = [start + segments.length, job.description.segments];
    find('#range').textContent = total > 0 ? `${start + 1} to ${end} of ${total}` : 'Nothing needs translating';
    find<HTMLButtonElement>('#previous').disabled = start === 0;
    find<HTMLButtonElement>('#next').disabled = end >= total;
  }

  async render(): Promise<string> {
    const edited = Object.entries(this.progress.edits).map(([at, { text }]) => [at, text]);
    const translations = { ...this.seen, ...Object.fromEntries(edited) };
    return (await call('file/render', { ...this.job.request, translations })).text;
  }

  private async draftsFrom(start: number, count: number): Promise<ReviewedSegment[] | undefined> {
    const turn = ++this.turn;
    const { segments } = await call('file/draft', { ...this.job.request, start, count });
    return turn === this.turn ? segments : undefined;
  }

  private rowOf(segment: ReviewedSegment, at: number): Element {
    const row = find('li', find<HTMLTemplateElement>('#row').content).cloneNode(true) as Element;
    const field = find<HTMLTextAreaElement>('textarea', row);
    const confirm = (): unknown => attempt(() => this.confirm(row, at));
    Object.assign(find('.segment', row), { textContent: segment.source, lang: this.job.request.from });
    Object.assign(field, { ariaLabel: `Translation of segment ${at + 1}`, lang: this.job.request.to });
    field.oninput = (): void => this.edit(row, at, false);
    field.onkeydown = ({ key, ctrlKey, metaKey }): void => void (key === 'Enter' && (ctrlKey || metaKey) && confirm());
    find('button', row).onclick = confirm;
    this.fill(row, segment, at);
    return row;
  }

  private fill(row: Element, segment: ReviewedSegment, at: number): void {
    const edit = this.progress.edits[at];
    find<HTMLTextAreaElement>('textarea', row).value = edit?.text ?? segment.text;
    find('.trust', row).textContent = edit ? (edit.isConfirmed ? 'Confirmed' : 'Edited') : trustOf(segment);
    find('.reasons', row).replaceChildren(...segment.reasons.map((reason) => item(reason)));
    find('details', row).hidden = segment.reasons.length === 0;
    const problems = segment.problems.map((message) => ({ message, severity: 'error' as const }));
    if (!edit) showFindings(row, segment.origin === 'source' ? problems : segment.findings);
    if (segment.origin === 'source') delete this.seen[at];
    else this.seen[at] = segment.text;
  }

  private edit(row: Element, at: number, isConfirmed: boolean): void {
    this.progress.edits[at] = { text: find<HTMLTextAreaElement>('textarea', row).value, isConfirmed };
    this.progress.save();
    find('.trust', row).textContent = isConfirmed ? 'Confirmed' : 'Edited';
    row.classList.remove('changed');
  }

  private async confirm(row: Element, at: number): Promise<void> {
    const field = find<HTMLTextAreaElement>('textarea', row);
    const text = field.value;
    const { findings } = await call('file/confirm', { ...this.job.request, segment: at, text });
    this.edit(row, at, field.value === text);
    showFindings(row, findings);
    row.nextElementSibling?.querySelector('textarea')?.focus();
    // The whole page is drafted again, as its earlier segments are the later ones' context.
    const { start, edits } = this.progress;
    let changed = 0;
    for (const [place, segment] of (await this.draftsFrom(start, PAGE_SIZE))?.entries() ?? []) {
      const later = this.list.children[place];
      if (start + place <= at || edits[start + place]) continue;
      if (find<HTMLTextAreaElement>('textarea', later).value !== segment.text) {
        later.classList.add('changed');
        changed++;
      }
      this.fill(later, segment, start + place);
    }
    say(`Learnt. Later drafts on this page that changed: ${changed}`);
  }
}
