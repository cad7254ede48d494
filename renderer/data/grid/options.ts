import {
  type CellClassParams,
  CellStyleModule,
  type ColDef,
  ColumnApiModule,
  type GridOptions,
  type IDatasource,
  type IHeaderComp,
  type IHeaderParams,
  InfiniteRowModelModule,
  type IRowNode,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  TextEditorModule,
  themeQuartz,
} from 'ag-grid-community';
import { mount, unmount } from 'svelte';
import { countText } from '../../../core/notice/phrases';
import type { Place } from '../../../core/views/data/cells';
import type { ColumnOutline } from '../../../core/views/data/outline';
import { view } from '../../state/view.svelte';
import type { Sheet } from '../sheet.svelte';
import ColumnHeader from './ColumnHeader.svelte';
import type { Pages } from './pages';

export const MODULES = [
  InfiniteRowModelModule,
  TextEditorModule,
  CellStyleModule,
  ColumnApiModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
];

/** Every other column's id is its place. */
export const ROW_NUMBERS = 'row';

/** Empty rows and columns follow the table, to type into. Their number changes in steps, which spares the grid most rebuilds. */
export const columnsToDraw = (count: number): number => Math.max(16, 8 * Math.ceil((count + 2) / 8));
export const rowsToDraw = ({ outline }: Sheet): number =>
  outline.filters.length ? outline.shownCount : Math.max(50, outline.shownCount + 10);

/** Roughly, in pixels: capitals and other scripts are wider. */
const textWidth = (text: string): number =>
  7.6 * text.length + 2.6 * text.replace(/[^A-Z\u0100-\uFFFF]/g, '').length;

/** Room for the start of a label, and for a unit. */
const descriptionWidth = (column?: ColumnOutline): number =>
  column?.label || column?.unit
    ? 20 + textWidth(`${column.label?.slice(0, 16) ?? ''}${column.unit ?? ''}`)
    : 0;

export const widthFor = (column?: ColumnOutline): number =>
  Math.round(
    Math.min(
      280,
      Math.max(
        112,
        7.4 * (column?.characters ?? 0) + 24,
        textWidth(column?.name ?? '') + descriptionWidth(column) + 72,
      ),
    ),
  );

const theme = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 13,
  dataFontSize: 13,
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  accentColor: 'var(--accent)',
  borderColor: 'var(--border)',
  headerBackgroundColor: 'var(--surface)',
  rowHoverColor: 'transparent',
  columnBorder: true,
  headerColumnBorder: true,
  headerColumnResizeHandleColor: 'transparent',
  headerRowBorder: { color: 'var(--border-strong)' },
  wrapperBorder: false,
  wrapperBorderRadius: 0,
  borderRadius: 0,
  cellHorizontalPadding: 9,
});

function headerOf(sheet: Sheet): new () => IHeaderComp {
  return class {
    readonly #element = document.createElement('div');
    #component = {};
    init({ column }: IHeaderParams): void {
      this.#element.style.display = 'contents';
      this.#component = mount(ColumnHeader, {
        target: this.#element,
        props: { sheet, place: Number(column.getColId()) },
      });
    }
    getGui = (): HTMLElement => this.#element;
    refresh = (): boolean => true;
    destroy = (): void => void unmount(this.#component);
  };
}

const rowOf = ({ node }: { node: IRowNode | null }): number => node?.rowIndex ?? 0;
const placeOf = ({ colDef }: { colDef: ColDef }): number => Number(colDef.colId);

/** Rows are only stand-ins. Their cells come from `Pages`, by the rectangle. */
export const standInRows = (sheet: Sheet): IDatasource => ({
  getRows: ({ startRow, endRow, successCallback }) =>
    successCallback(
      Array.from({ length: endRow - startRow }, () => ({})),
      rowsToDraw(sheet),
    ),
});

export function gridOptions(
  sheet: Sheet,
  pages: Pages,
  enter: (place: Place, text: string) => void,
): GridOptions {
  const columnOf = (cell: { colDef: ColDef }): ColumnOutline | undefined =>
    sheet.outline.columns[placeOf(cell)];
  const stateOf = (cell: CellClassParams): string | undefined =>
    pages.rowAt(rowOf(cell), placeOf(cell) || 0)?.state;
  const isMarked = (cell: CellClassParams): boolean =>
    view.selectedRows.has(sheet.positionAt(rowOf(cell)) ?? -1);
  const isInTable = (cell: CellClassParams): boolean =>
    !!columnOf(cell) && rowOf(cell) < sheet.outline.shownCount;
  const rowClasses = { marked: isMarked, excluded: (cell: CellClassParams) => stateOf(cell) === 'excluded' };
  return {
    theme,
    rowModelType: 'infinite',
    cacheBlockSize: 128,
    maxBlocksInCache: 8,

    rowHeight: 26,
    headerHeight: 58,
    rowBuffer: 6,
    animateRows: false,
    stopEditingWhenCellsLoseFocus: true,
    suppressMovableColumns: true,
    suppressOverlays: ['loading', 'noRows', 'noMatchingRows'],
    defaultColDef: { sortable: false, cellDataType: false, minWidth: 48 },
    columnTypes: {
      rowNumbers: {
        headerName: 'Row',
        headerClass: 'row-numbers',
        pinned: 'left',
        resizable: false,
        suppressNavigable: true,
        cellClass: 'row-number',
        valueGetter: (cell) => {
          const position =
            rowOf(cell) < sheet.outline.shownCount ? sheet.positionAt(rowOf(cell)) : rowOf(cell);
          return position === undefined ? '' : countText(position + 1);
        },
        cellClassRules: {
          ...rowClasses,
          'held-out': (cell) => stateOf(cell) === 'held out',
          spare: (cell) => rowOf(cell) >= sheet.outline.shownCount,
        },
      },
      cells: {
        headerComponent: headerOf(sheet),
        editable: (cell) =>
          columnOf(cell)?.formula === undefined && pages.cellAt(rowOf(cell), placeOf(cell)) !== null,
        // The value holds both what is shown and what is edited, so that only cells that changed are drawn again.
        valueGetter: (cell) => JSON.stringify(pages.cellAt(rowOf(cell), placeOf(cell))),
        // The grid's edit events come in a later task, which the next key could overtake.
        valueSetter: (cell) => {
          enter({ row: rowOf(cell), column: placeOf(cell) }, String(cell.newValue ?? ''));
          return false;
        },
        cellEditorParams: (cell: CellClassParams) => ({
          value: pages.cellAt(rowOf(cell), placeOf(cell))?.text ?? '',
        }),
        valueFormatter: (cell) => {
          const found = pages.cellAt(rowOf(cell), placeOf(cell));
          return found === null ? 'sealed' : (found?.shown ?? '');
        },
        cellClassRules: {
          ...rowClasses,
          number: (cell) => columnOf(cell)?.kind !== 'categorical',
          computed: (cell) => isInTable(cell) && columnOf(cell)?.formula !== undefined,
          missing: (cell) => isInTable(cell) && pages.cellAt(rowOf(cell), placeOf(cell))?.text === '',
          sealed: (cell) => pages.cellAt(rowOf(cell), placeOf(cell)) === null,
          chosen: (cell) => {
            const { top, bottom, left, right } = sheet.range;
            return (
              rowOf(cell) >= top && rowOf(cell) <= bottom && placeOf(cell) >= left && placeOf(cell) <= right
            );
          },
        },
      },
    },
  };
}
