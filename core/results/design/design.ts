import { type Block, type Cell, noticeBlocks, type TableBlock, type TableColumn } from '../../blocks/block';
import { formatCell } from '../../blocks/format';
import { cellCount, levelsOfCell, rowsPerCell } from '../../design/cells';
import { designColumns } from '../../design/design-rows';
import { factorsOf, type FactorVariable } from '../../design/encoding';
import { unwrapped } from '../../formula/expression';
import { variableLabel } from '../../formula/label';
import { settingRows, type UnequalSpacing, unequalSpacings } from '../../infer/design-points';
import type { Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { counted, countText, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { cellText } from '../../table/cell-text';
import { type Column, columnNamed, storedValues, type Table } from '../../table/table';
import type { Result } from '../result';
import { aliasBlocks } from './aliases';

const FIRST_ROWS = 20;
const MOST_COLUMNS = 40;
const MOST_CELLS = 1_000;
const MOST_LEVELS_ACROSS = 12;

function spacingNotice({ variable, levels, codes }: UnequalSpacing): Notice {
  const texts = (values: number[]): string => listText(values.map((value) => formatCell(value, 'number', 3)));
  const message = `The levels of ${variableLabel(variable)} are not equally spaced: ${texts(levels)} are coded ${texts(codes)}.`;
  return { code: 'unequal-spacing', tone: 'info', message };
}

export const spacingNotices = (fit: Fit): Notice[] => unequalSpacings(fit).map(spacingNotice);

const cellOf = (column: Column, row: number): Cell =>
  column.kind === 'numeric' ? column.values[row] : cellText(column, row);

function columnsTable(fit: Fit): TableBlock {
  const { encoding, table } = fit;
  const predictors = fit.plan.predictors.map((name) => columnNamed(table, name));
  const settings = settingRows(predictors, fit.rows);
  const rows = settings ?? fit.rows.subarray(0, FIRST_ROWS);
  const values = designColumns(encoding, { table, rows }).slice(0, MOST_COLUMNS);
  const plain = encoding.terms.flatMap(({ variables }) => {
    const { kind, expression } = encoding.variables[variables[0]];
    const node = unwrapped(expression);
    return variables.length === 1 && kind === 'numeric' && node.type === 'column' ? [node.name] : [];
  });
  const sources = predictors.filter(({ name }) => !plain.includes(name)).slice(0, MOST_COLUMNS / 4);
  const order = indices(rows.length);
  const before = (a: number, b: number): number =>
    predictors.map(storedValues).reduce((gap, each) => gap || each[rows[a]] - each[rows[b]], 0);
  const columns: TableColumn[] = [
    ...(settings ? [] : [{ key: 'row', label: 'Row', format: 'count' as const }]),
    ...sources.map(({ name, kind }, k): TableColumn => ({
      key: `source_${k + 1}`,
      label: name,
      format: kind === 'numeric' ? 'number' : 'text',
      help: 'As in the data.',
    })),
    ...values.map((_, j): TableColumn => ({
      key: `column_${j + 1}`,
      label: encoding.columns[j].label,
      format: 'number',
      help: 'The number that this coefficient multiplies.',
    })),
  ];
  const cut =
    encoding.columns.length > MOST_COLUMNS
      ? ` The first ${MOST_COLUMNS} of ${countText(encoding.columns.length)} columns are shown.`
      : '';
  return {
    type: 'table',
    id: 'design',
    title: 'Design columns',
    columns,
    rows: (settings ? order.sort(before) : order).map((i) =>
      Object.fromEntries([
        ['row', rows[i] + 1],
        ...sources.map((column, k) => [`source_${k + 1}`, cellOf(column, rows[i])]),
        ...values.map((column, j) => [`column_${j + 1}`, column[i]]),
      ]),
    ),
    note:
      (settings
        ? 'One line for each distinct setting of the predictors.'
        : `The first ${rows.length} of ${counted(fit.rows.length, 'row')} used.`) + cut,
  };
}

function countsBlocks(fit: Fit, factors: readonly FactorVariable[]): Block[] {
  const names = listText(factors.map(({ label }) => label));
  if (cellCount(factors) > MOST_CELLS) {
    const message = `${names} ${factors.length > 1 ? 'have' : 'has'} more than ${countText(MOST_CELLS)} combinations of levels, too many to list.`;
    return noticeBlocks([{ code: 'too-many-cells', tone: 'info', message }]);
  }
  const last = factors[factors.length - 1];
  const across = factors.length > 1 && last.levels.length <= MOST_LEVELS_ACROSS ? last : undefined;
  // Reversed, so that the first factor changes slowest down the table.
  const down = (across ? factors.slice(0, -1) : factors).toReversed();
  const counts = rowsPerCell(across ? [...down, across] : down, fit);
  const height = cellCount(down);
  const headings = across?.levels.map((level) => `${across.label} ${level}`) ?? ['Rows'];
  const countsAt = (line: number): number[] => headings.map((_, j) => counts[line + j * height]);
  const empty = counts.filter((count) => !count).length;
  return [
    {
      type: 'table',
      id: 'cells',
      title: factors.length > 1 ? 'Rows per combination' : 'Rows per level',
      columns: [
        ...down
          .map(({ label }, k): TableColumn => ({ key: `factor_${down.length - k}`, label, format: 'text' }))
          .reverse(),
        ...headings.map((label, j): TableColumn => ({ key: `rows_${j + 1}`, label, format: 'count' })),
      ],
      rows: indices(height).map((line) =>
        Object.fromEntries([
          ...levelsOfCell(down, line).map((level, k) => [`factor_${down.length - k}`, down[k].levels[level]]),
          ...countsAt(line).map((count, j) => [`rows_${j + 1}`, count || 'empty']),
        ]),
      ),
      highlight: indices(height).filter((line) => countsAt(line).includes(0)),
      note: empty
        ? `${counted(empty, 'combination')} of ${countText(counts.length)} ${empty > 1 ? 'are' : 'is'} empty, so the interaction of ${names} cannot be estimated in full.`
        : `The counts are ${counts.every((count) => count === counts[0]) ? 'equal: balanced' : 'unequal: unbalanced'}.`,
    },
  ];
}

/** `whole` is the project's table, since a fraction's aliases also involve columns that the model leaves out. */
export function designBlocks(fit: Fit, whole: Table): Block[] {
  const factors = factorsOf(fit.encoding);
  return [
    ...aliasBlocks(fit, whole),
    ...(factors.length ? countsBlocks(fit, factors) : []),
    columnsTable(fit),
  ];
}

export const DESIGN: Result = {
  id: 'design',
  title: 'Design',
  pane: 'Design',
  section: 'optional',
  // In the window the builder shows the notices.
  blocks: (fit, { medium, data }) => [
    ...noticeBlocks(medium === 'window' ? [] : spacingNotices(fit)),
    ...designBlocks(fit, data.table),
  ],
};
