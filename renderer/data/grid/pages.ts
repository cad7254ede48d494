import type { Range } from '../../../core/project/data/range';
import type { PageRow } from '../../../core/views/data/cells';
import { session } from '../../state/session.svelte';

const PAGE = { rows: 64, columns: 16 };
const MOST_PAGES = 120;

interface Page {
  range: Range;
  rows: PageRow[];
  /** The revision that was last asked for. */
  asked: number;
}

/**
 * The cells in view, fetched from the engine in small rectangles. A page of an older revision stays on screen
 * until its successor comes, so that an edit does not blank the grid.
 */
export class Pages {
  #pages = new Map<string, Page>();

  constructor(private readonly onArrival: () => void) {}

  rowAt(row: number, column: number): PageRow | undefined {
    const top = row - (row % PAGE.rows);
    const left = column - (column % PAGE.columns);
    const key = `${top},${left}`;
    const range = { top, bottom: top + PAGE.rows - 1, left, right: left + PAGE.columns - 1 };
    const page = this.#pages.get(key) ?? { range, rows: [], asked: -1 };
    if (page.asked !== session.state.revision) {
      this.#pages.delete(key);
      this.#pages.set(key, page);
      if (this.#pages.size > MOST_PAGES) this.#pages.delete([...this.#pages.keys()][0]);
      void this.#fetch(page);
    }
    return page.rows[row - top];
  }

  cellAt(row: number, column: number): PageRow['cells'][number] | undefined {
    return this.rowAt(row, column)?.cells[column % PAGE.columns];
  }

  /** Shows what was typed until the engine answers. */
  anticipate(row: number, column: number, text: string): void {
    const cells = this.rowAt(row, column)?.cells;
    if (cells) cells[column % PAGE.columns] = { text, shown: text };
  }

  /** For when an edit is refused, which changes no revision. */
  expire(): void {
    for (const page of this.#pages.values()) page.asked = -1;
    this.onArrival();
  }

  /** Fetches the pages of these rows as they will be after `releaseRows`. The result puts them in place of all others. */
  async onceReleased({ top, bottom }: Pick<Range, 'top' | 'bottom'>): Promise<() => void> {
    const inView = [...this.#pages].filter(([, { range }]) => range.top <= bottom && range.bottom >= top);
    const next = await Promise.all(
      inView.map(async ([key, { range }]): Promise<[string, Page]> => {
        const reply = await window.fitbench.query('gridPage', { ...range, onceReleased: true });
        return [key, { range, rows: reply.status === 'done' ? reply.value : [], asked: -1 }];
      }),
    );
    return () => {
      this.#pages = new Map(next);
      this.onArrival();
    };
  }

  async #fetch(page: Page): Promise<void> {
    const asked = (page.asked = session.state.revision);
    const reply = await window.fitbench.query('gridPage', page.range);
    if (page.asked !== asked) return;
    if (reply.status === 'done') page.rows = reply.value;
    if (reply.status === 'cancelled') page.asked = -1;
    this.onArrival();
  }
}
