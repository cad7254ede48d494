<script lang="ts">
  import { type CellMouseOverEvent, type ColDef, createGrid, type GridApi } from 'ag-grid-community';
  import { onMount, untrack } from 'svelte';
  import { countText } from '../../../core/notice/phrases';
  import type { Place } from '../../../core/views/data/cells';
  import { live } from '../../state/live.svelte';
  import { session, trySend } from '../../state/session.svelte';
  import { view } from '../../state/view.svelte';
  import type { Sheet } from '../sheet.svelte';
  import './grid.css';
  import { sheetKeys } from './keys';
  import {
    columnsToDraw,
    gridOptions,
    MODULES,
    ROW_NUMBERS,
    rowsToDraw,
    standInRows,
    widthFor,
  } from './options';
  import { Pages } from './pages';
  import { releaseWhenLeft } from './release.svelte';

  /** `onleave` is for Escape, since Tab only moves among the cells. */
  const { sheet, onleave }: { sheet: Sheet; onleave: () => void } = $props();

  let element: HTMLElement;
  let grid: GridApi | undefined = $state.raw();
  let onKey: ((event: KeyboardEvent) => boolean) | undefined;
  /** What the next move of the grid's focus does to the selection. */
  let onFocus: 'move' | 'extend' | 'keep' = 'move';
  let dragging: 'cells' | 'rows' | undefined;
  /** An editor that was only opened and left enters nothing, since the text that it opened with may be out of date. */
  let hasTyped = false;
  let wasClicked = false;
  let refusal: { cell: string; banner: typeof session.banner } | undefined;
  let inView = $state.raw({ left: 0, right: 15 });
  /** Widths that the user has dragged, by column name. */
  const widths: Record<string, number> = Object.create(null) as Record<string, number>;

  const redraw = (): void => grid?.refreshCells();
  const pages = new Pages(redraw);
  const drawnColumns = $derived(columnsToDraw(sheet.outline.columns.length));
  const drawnRows = $derived(rowsToDraw(sheet));
  const distributions = live('distributions', () => inView);

  function goTo(wanted: Place, { focus = true } = {}): void {
    const place = { ...wanted, row: Math.max(0, Math.min(wanted.row, drawnRows - 1)) };
    const isFar = Math.abs(place.row - sheet.head.row) > 1;
    const isOutOfView =
      place.row < (grid?.getFirstDisplayedRowIndex() ?? 0) ||
      place.row > (grid?.getLastDisplayedRowIndex() ?? 0);
    grid?.ensureIndexVisible(place.row, isFar && isOutOfView ? 'middle' : null);
    grid?.ensureColumnVisible(String(place.column));
    if (focus) grid?.setFocusedCell(place.row, String(place.column));
    onFocus = 'move';
    sheet.select(place);
  }

  /** The grid's own focus event comes later, too late for quick typing. */
  function onfocusin({ target }: FocusEvent): void {
    const cell = (target as Element).matches('.ag-cell') ? grid?.getFocusedCell() : undefined;
    const place = { row: cell?.rowIndex ?? NaN, column: Number(cell?.column.getColId()) };
    const isThere = place.row === sheet.head.row && place.column === sheet.head.column;
    if (Number.isNaN(place.row + place.column) || onFocus === 'keep' || isThere) return;
    sheet.select(onFocus === 'extend' ? sheet.anchor : place, place);
  }

  function onCellMouseOver({ rowIndex, column: over, event }: CellMouseOverEvent): void {
    if (!dragging || rowIndex === null || (event as MouseEvent).buttons !== 1) return;
    // The keyboard stays in the cell where the drag began.
    const column = dragging === 'rows' ? sheet.last.column : Number(over.getColId()) || 0;
    sheet.select({ row: rowIndex, column }, sheet.head);
    grid?.ensureIndexVisible(
      Math.max(0, Math.min(drawnRows - 1, rowIndex + Math.sign(rowIndex - sheet.head.row))),
    );
  }

  async function enter({ row, column: place }: Place, text: string): Promise<void> {
    const isUnchanged = !hasTyped || (!session.commandsPending && text === pages.cellAt(row, place)?.text);
    hasTyped = false;
    if (isUnchanged) return;
    sheet.enteredRow = row;
    pages.anticipate(row, place, text);
    queueMicrotask(redraw);
    // Someone who types on without looking must still learn of a value that was refused.
    const unmended = refusal?.banner === session.banner && refusal.cell !== `${row},${place}`;
    const sent = trySend('typeCell', { range: { top: row, bottom: row, left: place, right: place }, text });
    if (unmended) session.banner = refusal?.banner ?? null;
    const problem = await sent;
    if (!problem) return;
    session.banner = { tone: 'error', text: problem.message };
    refusal = { cell: `${row},${place}`, banner: session.banner };
    pages.expire();
  }

  function onmousedown({ target, button, shiftKey }: MouseEvent): void {
    const within = (selector: string, attribute: string): string | null | undefined =>
      (target as Element).closest(selector)?.getAttribute(attribute);
    const id = within('[col-id]', 'col-id');
    if (!id || (target as Element).matches('input, .ag-header-cell-resize')) return;
    const [row, column] = [Number(within('.ag-row', 'row-index') ?? NaN), Number(id)];
    const { top, bottom, left, right } = sheet.range;
    const isInside = !(row < top || row > bottom || column < left || column > right);
    onFocus = 'keep';
    if (isInside && (button === 2 || (target as Element).closest('button'))) return;
    if (Number.isNaN(row) && id === ROW_NUMBERS) sheet.selectColumns(sheet.last.column, 0);
    else if (Number.isNaN(row)) sheet.selectColumns(shiftKey ? sheet.anchor.column : column, column);
    else if (id !== ROW_NUMBERS) sheet.select(shiftKey ? sheet.anchor : { row, column }, { row, column });
    else
      sheet.select({ row: shiftKey ? sheet.anchor.row : row, column: sheet.last.column }, { row, column: 0 });
    if (button === 0 && !Number.isNaN(row))
      dragging = id === ROW_NUMBERS ? 'rows' : shiftKey ? undefined : 'cells';
  }

  function onmouseup({ ctrlKey, metaKey }: MouseEvent): void {
    if (dragging === 'rows') {
      grid?.setFocusedCell(sheet.head.row, '0');
      void sheet.markRows(ctrlKey || metaKey);
    }
    dragging = undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    wasClicked = false;
    onFocus = event.shiftKey && /^(Arrow|Page|Home|End)/.test(event.key) ? 'extend' : 'move';
    if (!(event.target instanceof HTMLInputElement)) hasTyped = event.key.length === 1;
    if (!onKey?.(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function ondblclick({ target }: MouseEvent): void {
    const column = sheet.columns.at(0);
    if (column && (target as Element).closest('.header')) sheet.dialog = { type: 'rename', column };
    else if (column?.formula !== undefined && (target as Element).closest('.ag-cell'))
      sheet.dialog = { type: 'computed', column };
  }

  function onVirtualColumnsChanged(): void {
    const places =
      grid
        ?.getAllDisplayedVirtualColumns()
        .map((column) => Number(column.getColId()))
        .filter(Number.isFinite) ?? [];
    if (places.length) inView = { left: Math.min(...places), right: Math.max(...places) };
  }

  function create(): GridApi {
    const created = createGrid(
      element,
      {
        ...gridOptions(sheet, pages, (place, text) => void enter(place, text)),
        onCellMouseOver,
        onVirtualColumnsChanged,
        onColumnResized: ({ column, source }) => {
          const name = sheet.outline.columns[Number(column?.getColId())]?.name;
          if (column && name && source === 'uiColumnResized') widths[name] = column.getActualWidth();
        },
      },
      { modules: MODULES },
    );
    created.setGridAriaProperty('label', 'Data');
    onKey = sheetKeys(sheet, created, onleave);
    return created;
  }

  function fill(): void {
    grid?.setGridOption('datasource', standInRows(sheet));
    grid?.setRowCount(drawnRows, true);
    sheet.goTo = goTo;
    if (sheet.head.row || sheet.head.column || !sheet.outline.columns.length) goTo(sheet.head);
  }

  // The frame, the headers and the rows each take a turn of their own, so that no single task is long.
  onMount(() => {
    sheet.refocus = () => grid?.setFocusedCell(sheet.head.row, String(sheet.head.column));
    sheet.positionAt = (row) => pages.rowAt(row, 0)?.position;
    let created: GridApi | undefined;
    const timers = [() => (created = create()), () => (grid = created), fill].map((step) => setTimeout(step));
    return () => {
      timers.forEach(clearTimeout);
      sheet.goTo = (place) => sheet.select(place);
      grid = undefined;
      created?.destroy();
      if (sheet.outline.isHeld) void window.fitbench.command('releaseRows', {});
    };
  });

  $effect(() => {
    const cells = Array.from({ length: drawnColumns }, (_, place): ColDef => ({
      colId: String(place),
      type: 'cells',
      initialWidth: widthFor(untrack(() => sheet.outline.columns[place])),
    }));
    const api = grid;
    untrack(() => api?.setGridOption('columnDefs', [{ colId: ROW_NUMBERS, type: 'rowNumbers' }, ...cells]));
  });

  $effect(() => {
    if (!grid) return;
    const { columns, rowCount } = sheet.outline;
    const wanted = Array.from({ length: drawnColumns }, (_, place) => ({
      key: String(place),
      newWidth: widths[columns[place]?.name] ?? widthFor(columns[place]),
    }));
    wanted.push({ key: ROW_NUMBERS, newWidth: Math.max(52, 8 * countText(rowCount + 10).length + 22) });
    untrack(() =>
      grid?.setColumnWidths(
        wanted.filter(({ key, newWidth }) => grid?.getColumn(key)?.getActualWidth() !== newWidth),
      ),
    );
  });

  $effect(() => {
    const count = drawnRows;
    untrack(() => grid?.setRowCount(count, true));
  });

  releaseWhenLeft(
    untrack(() => sheet),
    pages,
    {
      isInUse: () => dragging !== undefined || element.querySelector('.ag-cell-inline-editing') !== null,
      wasClicked: () => wasClicked,
      drawnRows: () => ({
        top: grid?.getFirstDisplayedRowIndex() ?? 0,
        bottom: grid?.getLastDisplayedRowIndex() ?? 0,
      }),
      moveTo: (row) => {
        const { anchor, head } = sheet;
        if (row === head.row) return;
        goTo({ ...head, row }, { focus: element.contains(document.activeElement) });
        sheet.select({ ...anchor, row }, sheet.head);
      },
    },
  );

  // Another order or filter starts at the top.
  const arrangement = $derived(JSON.stringify([sheet.outline.sort, sheet.outline.filters]));
  $effect(() => {
    void arrangement;
    untrack(
      () =>
        !sheet.outline.isHeld &&
        sheet.head.row + (grid?.getFirstDisplayedRowIndex() ?? 0) > 0 &&
        goTo({ ...sheet.head, row: 0 }, { focus: element.contains(document.activeElement) }),
    );
  });

  $effect(() => {
    void [session.state.revision, sheet.outline, sheet.anchor, sheet.head, view.selectedRows];
    untrack(redraw);
  });

  $effect(() => {
    for (const { name, ...distribution } of distributions.value ?? [])
      untrack(() => sheet.distributions.set(name, distribution));
  });
</script>

<svelte:window {onmouseup} />

<div
  class="data-grid"
  role="presentation"
  bind:this={element}
  onpointerdowncapture={() => (wasClicked = true)}
  onmousedowncapture={onmousedown}
  onkeydowncapture={onkeydown}
  oninputcapture={() => (hasTyped = true)}
  {ondblclick}
  {onfocusin}
></div>
