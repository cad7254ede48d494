import type { Entry } from '../../core/report/outline';
import { Ahead } from '../state/ahead.svelte';
import { live } from '../state/live.svelte';
import { send } from '../state/session.svelte';

/** The report's sections and items, and the ways to arrange them. Make it while a component starts. */
export class Contents {
  readonly outline = live('reportOutline', () => ({}));
  readonly #all = new Ahead<readonly Entry[]>(this.outline, () => this.outline.value?.entries ?? []);
  readonly listed = $derived(this.#all.value.filter(({ applies }) => applies));
  /** Whether the next paragraph or heading to appear should take the focus. */
  isAwaitingText = false;

  #arrange(entries: Entry[]): void {
    void send('changeReport', { sections: ticksOf(entries) });
    this.#all.value = entries;
  }

  #placeOf(id: string): number {
    return this.#all.value.findIndex((entry) => entry.id === id);
  }

  include(id: string, included: boolean): void {
    this.#arrange(this.#all.value.map((entry) => (entry.id === id ? { ...entry, included } : entry)));
  }

  /** Also unticks the sections that have nothing to say yet. */
  keepOnlyItems(): void {
    this.#arrange(this.#all.value.map((entry) => (entry.item ? entry : { ...entry, included: false })));
  }

  /** Puts an entry in another's place. */
  move(id: string, target?: string): void {
    if (target === undefined || target === id) return;
    const from = this.#placeOf(id);
    this.#arrange(
      this.#all.value.toSpliced(from, 1).toSpliced(this.#placeOf(target), 0, this.#all.value[from]),
    );
  }

  /** Below an entry, or else below the user's last item, or else first. */
  addText(kind: 'paragraph' | 'heading', below?: string): void {
    const above =
      below === undefined ? this.#all.value.findLastIndex(({ item }) => item) : this.#placeOf(below);
    this.isAwaitingText = true;
    void send('addReportText', { kind, sections: ticksOf(this.#all.value), place: above + 1 });
  }
}

const ticksOf = (entries: readonly Entry[]): { id: string; included: boolean }[] =>
  entries.map(({ id, included }) => ({ id, included }));
