import type { Cell, TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { sum } from '../../../numeric/sums';
import type { Project } from '../../../project/project';
import { workingData } from '../../../project/working-data';
import { dateText } from '../../../table/cell-text';
import { levelCounts, summaryOf } from '../../../table/summary';

export function columnsTable(project: Project): TableBlock {
  const { table, rows } = workingData(project);
  const describe = table.columns.map((column): Record<string, Cell> => {
    const row = { name: column.name, kind: column.kind, mean: null, levels: null, dates: null };
    if (column.kind === 'categorical') {
      const counts = levelCounts(column, rows);
      return { ...row, n: sum(counts), levels: counts.filter(Boolean).length };
    }
    const { n, mean, min, max } = summaryOf(column, rows);
    if (!n) return { ...row, n };
    return column.kind === 'date'
      ? { ...row, n, dates: `${dateText(min)} to ${dateText(max)}` }
      : { ...row, n, mean };
  });
  const hasDates = table.columns.some(({ kind }) => kind === 'date');
  return {
    type: 'table',
    id: 'columns',
    title: 'Columns',
    columns: [
      textColumn('name', 'Column'),
      textColumn('kind', 'Kind'),
      figureColumn('n', 'Values', 'How many cells are not missing.', 'count'),
      figureColumn('mean', 'Mean', 'The average of the values.'),
      figureColumn('levels', 'Levels', 'How many different categories occur.', 'count'),
      ...(hasDates ? [textColumn('dates', 'Dates')] : []),
    ],
    rows: describe,
  };
}
