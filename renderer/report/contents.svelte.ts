import type { Entry } from '../../core/report/outline';
import { live } from '../state/live.svelte';
import { send, session } from '../state/session.svelte';

/** The report's sections and items, and the ways to arrange them. Make it while a component starts. */
export class Contents {
  readonly outline = live('reportOutline', () => ({}));
  /** Stands until the engine has caught up, so that an answer to an earlier change cannot undo a click. */
  #draft: Entry[] | undefined = $state.raw();
  readonly #all = $derived(this.#draft ?? this.outline.value?.entries ?? []);
  readonly listed = $derived(this.#all.filter(({ applies }) => applies));
  /** Whether the next paragraph or heading to appear should take the focus. */
  isAwaitingText = false;

  constructor() {
    $effect(() => {
      if (!session.commandsPending && !this.outline.pending) this.#draft = undefined;
    });
  }

  #arrange(entries: Entry[]): void {
    void send('changeReport', { sections: ticksOf(entries) });
    this.#draft = entries;
  }

  #placeOf(id: string): number {
    return this.#all.findIndex((entry) => entry.id === id);
  }

  include(ids: readonly string[], included: boolean): void {
    this.#arrange(this.#all.map((entry) => (ids.includes(entry.id) ? { ...entry, included } : entry)));
  }

  /** Puts an entry in another's place. */
  move(id: string, target?: string): void {
    if (target === undefined || target === id) return;
    const from = this.#placeOf(id);
    this.#arrange(this.#all.toSpliced(from, 1).toSpliced(this.#placeOf(target), 0, this.#all[from]));
  }

  /** Below an entry, or else below the user's last item, or else first. */
  addText(kind: 'paragraph' | 'heading', below?: string): void {
    const above = below === undefined ? this.#all.findLastIndex(({ item }) => item) : this.#placeOf(below);
    this.isAwaitingText = true;
    void send('addReportText', { kind, sections: ticksOf(this.#all), place: above + 1 });
  }
}

const ticksOf = (entries: readonly Entry[]): { id: string; included: boolean }[] =>
  entries.map(({ id, included }) => ({ id, included }));
