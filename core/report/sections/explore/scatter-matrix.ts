import type { ChartBlock } from '../../../blocks/block';
import { pointsMark, thinningNote } from '../../../blocks/marks/points';
import { remarksOf } from '../../../blocks/remarks';
import { checkpoint } from '../../../runtime/host';
import { correlation } from '../../../table/correlation';
import { valuesOn } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { RowSet } from '../../../table/rows';
import type { NumberColumn } from '../../../table/table';
import { rText } from './correlations';
import { axisOf } from './plot';

const POINTS_IN_A_PANEL = 800;

/** The lower triangle, row by row: each column against every one before it. */
export function scatterMatrix(columns: readonly NumberColumn[], rows: RowSet): ChartBlock[] {
  const values = columns.map((column) => valuesOn(column, rows));
  return columns.flatMap((y, i) =>
    columns.slice(0, i).map((x, j): ChartBlock => {
      checkpoint();
      return {
        type: 'chart',
        id: `scatter-${i + 1}-${j + 1}`,
        about: { columns: [x.name, y.name] },
        title: `${displayName(y)} by ${displayName(x)}, r = ${rText(correlation(x, y, rows).r)}`,
        x: axisOf(x),
        y: axisOf(y),
        marks: [pointsMark(values[j], values[i], { rows, most: POINTS_IN_A_PANEL })],
        width: 'third',
        note: remarksOf(j === columns.length - 2 && thinningNote(rows.length, POINTS_IN_A_PANEL)),
      };
    }),
  );
}
