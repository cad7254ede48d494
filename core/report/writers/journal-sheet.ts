import { type Cell, noteOnPage, type TableBlock } from '../../blocks/block';
import { pageRows } from '../../blocks/page-table';
import type { SheetCell } from '../calculator/sheet';

const [STUB_WIDTH, MODEL_WIDTH] = [36, 20];

export const isJournal = ({ columns }: TableBlock): boolean => columns.some(({ isCentred }) => isCentred);

/** A figure stays a number at full precision, under a format that shows it as `text` does, stars and brackets included. */
function shownAs(value: Cell | undefined, text: string): Pick<SheetCell, 'value' | 'format'> {
  const parts = /^(\(?)−?(\d*)(\.\d+)?([*)]*)$/.exec(text);
  if (typeof value !== 'number' || !parts || !Number.isFinite(value)) return { value: text || undefined };
  const [, before, whole, fraction = '', after] = parts;
  const literal = (signs: string): string => signs.replace(/./g, '\\$&');
  return {
    value,
    format: `${literal(before)}${whole ? '0' : '#'}${fraction.replace(/\d/g, '0')}${literal(after)}`,
  };
}

/** A journal table as it is printed: a column to a model, with each error below its estimate. */
export function journalSheet(table: TableBlock, digits?: number): { cells: SheetCell[]; widths: number[] } {
  const { columns, rows, footFrom } = table;
  const widths = columns.map((_, j) => (j ? MODEL_WIDTH : STUB_WIDTH));
  const linesOf = (text: string, width: number): number =>
    text.split('\n').reduce((sum, line) => sum + Math.ceil(line.length / width), 0);
  const cells: SheetCell[] = [
    { row: 1, column: 0, value: table.title, style: 'title', span: { columns: columns.length, lines: 1.5 } },
  ];
  columns.forEach(({ label }, column) =>
    cells.push({
      row: 2,
      column,
      value: label,
      style: column ? 'head' : 'stubHead',
      span: { columns: 1, lines: linesOf(label, widths[column]) },
    }),
  );
  let row = 3;
  pageRows(table, digits).forEach((shown, i) => {
    const lines = shown.map(({ text, below }) => [text, ...(below ? below.split('\n') : [])]);
    lines.forEach((texts, column) => {
      const { key, below } = columns[column];
      const figures = [rows[i][key], below && !below.to ? rows[i][below.key] : undefined];
      const styles =
        i === footFrom ? (['ruledStub', 'ruledFigure'] as const) : ([undefined, 'figure'] as const);
      const style = styles[Math.sign(column)];
      texts.forEach((text, k) => cells.push({ row: row + k, column, style, ...shownAs(figures[k], text) }));
    });
    row += Math.max(...lines.map(({ length }) => length));
  });
  const note = noteOnPage(table);
  const span = {
    columns: columns.length,
    lines: linesOf(note, STUB_WIDTH + MODEL_WIDTH * (columns.length - 1)),
  };
  columns.forEach((_, column) => cells.push({ row, column, style: 'ruledStub' }));
  cells.push({ row: row + 1, column: 0, value: note, style: 'remark', span });
  return { cells, widths };
}
