import { rowName, namingColumn } from '../table/row-names';
import type { Column, Table } from '../table/table';
import type { Block, TableBlock } from './block';
import type { Mark } from './chart';
import { textColumn } from './columns';

function namedMark(mark: Mark, column: Column): Mark {
  if ((mark.type !== 'points' && mark.type !== 'text') || !mark.rows) return mark;
  const names = mark.rows.map((row) => rowName(column, row));
  return mark.type === 'points' ? { ...mark, names } : { ...mark, text: names };
}

function namedTable(table: TableBlock, column: Column, keepsNumbers: boolean): TableBlock {
  const names = textColumn('row_name', keepsNumbers ? 'Name' : 'Row');
  return {
    ...table,
    columns: table.columns.flatMap((own) => (own.key !== 'row' ? own : keepsNumbers ? [own, names] : names)),
    rows: table.rows.map((cells) => ({ ...cells, row_name: rowName(column, Number(cells.row) - 1) })),
  };
}

/** Results speak of rows by number. This gives their tables and charts the rows' names, if the data has any. */
export function withRowNames<Own extends Block>(
  blocks: readonly Own[],
  data: Table,
  { keepsNumbers = false } = {},
): Own[] {
  const column = namingColumn(data);
  return blocks.map((block) => {
    if (column && block.type === 'chart')
      return { ...block, marks: block.marks.map((mark) => namedMark(mark, column)) };
    if (column && block.type === 'table' && block.listsRows)
      return { ...block, ...namedTable(block, column, keepsNumbers) };
    return block;
  });
}
