import type { GridApi } from 'ag-grid-community';
import type { Place } from '../../../core/views/data/cells';
import type { Sheet } from '../sheet.svelte';

/** Opens the grid's context menu below an element. */
export function openMenuAt(element: Element): void {
  const { left, bottom } = element.getBoundingClientRect();
  element.dispatchEvent(
    new MouseEvent('contextmenu', { bubbles: true, cancelable: true, clientX: left, clientY: bottom }),
  );
}

/** Ctrl with an arrow, Home or End goes to the table's edge, not to that of the empty sheet around it. */
function edgeFor(key: string, { head, last }: Sheet): Place | undefined {
  const edges: Partial<Record<string, Place>> = {
    ArrowUp: { ...head, row: 0 },
    ArrowDown: { ...head, row: last.row },
    ArrowLeft: { ...head, column: 0 },
    ArrowRight: { ...head, column: last.column },
    Home: { row: 0, column: 0 },
    End: last,
  };
  return edges[key];
}

/** A spreadsheet's keys, where they differ from the grid's own. The handler says whether it took the key. */
export function sheetKeys(sheet: Sheet, grid: GridApi, leave: () => void): (event: KeyboardEvent) => boolean {
  /** After Tab along a row, Enter returns to the column where the row was begun. */
  let firstColumn: number | undefined;

  function step(down: number): true {
    const cell = grid.getFocusedCell();
    const [row, column] = [cell?.rowIndex ?? 0, Number(cell?.column.getColId()) || 0];
    grid.stopEditing();
    sheet.goTo({ row: Math.max(0, row + down), column: firstColumn ?? column });
    firstColumn = undefined;
    return true;
  }

  function onCell({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const { anchor, last } = sheet;
    const isCommand = ctrlKey || metaKey;
    const edge = isCommand ? edgeFor(key, sheet) : undefined;
    if (edge) {
      sheet.goTo(edge);
      if (shiftKey) sheet.select(anchor, edge);
    } else if (key === 'Delete' || key === 'Backspace') void sheet.changeCells('clearCells');
    else if (isCommand && key.toLowerCase() === 'd') void sheet.changeCells('fillDown');
    else if (isCommand && key.toLowerCase() === 'a') sheet.selectColumns(last.column, 0);
    else if (isCommand && key === ' ') sheet.selectColumns(anchor.column, sheet.head.column);
    else if (shiftKey && key === ' ') void sheet.markRows(true);
    else if (key === 'Escape') leave();
    else return false;
    return true;
  }

  return (event) => {
    const { key, shiftKey } = event;
    const target = event.target as Element;
    const header = target.closest('.ag-header-cell');
    if (header && key === 'Enter') header.querySelector('button')?.click();
    if (header || event.isComposing) return Boolean(header) && key === 'Enter';
    if (key === 'Tab') firstColumn ??= sheet.head.column;
    else if (key.startsWith('Arrow')) firstColumn = undefined;
    if (key === 'Enter') return step(shiftKey ? -1 : 1);
    if (!target.matches('input')) return onCell(event);
    return (key === 'ArrowDown' || key === 'ArrowUp') && step(key === 'ArrowDown' ? 1 : -1);
  };
}
