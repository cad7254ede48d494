import { SvelteMap } from 'svelte/reactivity';
import type { Range } from '../../core/project/data/range';
import type { Distribution } from '../../core/table/distribution';
import type { Place } from '../../core/views/data/cells';
import type { ColumnOutline, SheetOutline } from '../../core/views/data/outline';
import { ask } from '../state/live.svelte';
import { act, send } from '../state/session.svelte';
import { view } from '../state/view.svelte';

export type OpenDialog =
  | { type: 'rename' | 'describe' | 'missing' | 'levels' | 'filter'; column: ColumnOutline }
  | { type: 'computed'; column?: ColumnOutline }
  | { type: 'name'; at: number }
  | { type: 'go to' | 'import' | 'stack' };

const ORIGIN: Place = { row: 0, column: 0 };

/** What the Data tab's grid, toolbar, menus and dialogs share. */
export class Sheet {
  /** The selection's two corners. The keyboard is at `head`. */
  anchor = $state.raw(ORIGIN);
  head = $state.raw(ORIGIN);
  readonly range: Range = $derived({
    top: Math.min(this.anchor.row, this.head.row),
    bottom: Math.max(this.anchor.row, this.head.row),
    left: Math.min(this.anchor.column, this.head.column),
    right: Math.max(this.anchor.column, this.head.column),
  });
  /** Whole columns were chosen by their headers, so a copy has their names. */
  hasHeaders = false;
  /** Where the keyboard was at the latest entry. The rows hold still until it leaves. */
  enteredRow: number | undefined = $state();
  dialog: OpenDialog | undefined = $state.raw();
  readonly distributions = new SvelteMap<string, Distribution>();

  /** The grid fills these in. */
  goTo: (place: Place, options?: { focus?: boolean }) => void = (place) => this.select(place);
  refocus: () => void = () => undefined;
  positionAt: (row: number) => number | undefined = () => undefined;

  constructor(private readonly latest: () => SheetOutline) {}

  get outline(): SheetOutline {
    return this.latest();
  }

  get columns(): ColumnOutline[] {
    return this.outline.columns.slice(this.range.left, this.range.right + 1);
  }

  get last(): Place {
    const { shownCount, columns } = this.outline;
    return { row: Math.max(0, shownCount - 1), column: Math.max(0, columns.length - 1) };
  }

  select(anchor: Place, head = anchor, hasHeaders = false): void {
    Object.assign(this, { anchor, head, hasHeaders });
  }

  selectColumns(from: number, to = from): void {
    this.select({ row: this.last.row, column: from }, { row: 0, column: to }, true);
  }

  /** Row commands act on the marked rows when the keyboard is in one of them, and otherwise on the range's rows. */
  get usesMarkedRows(): boolean {
    return view.selectedRows.has(this.positionAt(this.head.row) ?? -1);
  }

  get rowCount(): number {
    const { top, bottom } = this.range;
    return this.usesMarkedRows
      ? view.selectedRows.size
      : Math.max(0, Math.min(bottom + 1, this.outline.shownCount) - top);
  }

  async rangeRows(): Promise<number[]> {
    return [...((await ask('rowsAtPlaces', this.range)) ?? [])];
  }

  /** Marks the range's rows, here and in every chart. `toggle` adds them to the marked rows, or takes them out. */
  async markRows(toggle = false): Promise<void> {
    const rows = new Set(await this.rangeRows());
    const marked = [...view.selectedRows];
    const others = toggle ? marked.filter((row) => !rows.has(row)) : [];
    const areMarked = toggle && marked.length - others.length === rows.size;
    view.selectedRows = new Set(areMarked ? others : [...others, ...rows]);
  }

  async changeRows(command: 'deleteRows' | 'excludeRows' | 'includeRows'): Promise<void> {
    const rows = Uint32Array.from(this.usesMarkedRows ? view.selectedRows : await this.rangeRows());
    if ((await send(command, { rows })) && command === 'deleteRows')
      this.select({ ...this.head, row: this.range.top });
  }

  async changeCells(command: 'clearCells' | 'fillDown', range = this.range): Promise<void> {
    this.enteredRow = this.head.row;
    await send(command, { range });
  }

  async paste(text: string): Promise<void> {
    this.enteredRow = this.head.row;
    await send('pasteCells', { range: this.range, text });
  }

  async copy({ cut = false, withNames = this.hasHeaders } = {}): Promise<void> {
    const { range } = this;
    if ((await act('copyCells', { range, withNames })) && cut) await this.changeCells('clearCells', range);
  }

  /** Scrolls to a table position, and says whether the filters show it. */
  async showRow(position: number): Promise<boolean> {
    const row = (await ask('placeOfRow', { position })) ?? -1;
    if (row >= 0) this.goTo({ row, column: Math.min(this.head.column, this.last.column) });
    return row >= 0;
  }
}
