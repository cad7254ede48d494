import { checkpoint } from '../runtime/host';
import { correlation } from './correlation';
import type { RowSet } from './rows';
import type { NumberColumn } from './table';

interface CorrelationMatrix {
  values: number[][];
  /** Some pair lacks values in some rows. */
  isPairwise: boolean;
  strongest?: { r: number; names: [string, string] };
}

export function correlationMatrix(columns: readonly NumberColumn[], rows: RowSet): CorrelationMatrix {
  const matrix: CorrelationMatrix = { values: columns.map(() => []), isPairwise: false };
  columns.forEach((a, i) => {
    for (let j = i; j < columns.length; j++) {
      checkpoint({ label: 'Correlating', fraction: i / columns.length });
      const { r, n } = correlation(a, columns[j], rows);
      matrix.values[i][j] = r;
      matrix.values[j][i] = r;
      if (n < rows.length) matrix.isPairwise = true;
      if (i < j && Math.abs(r) > Math.abs(matrix.strongest?.r ?? 0))
        matrix.strongest = { r, names: [a.name, columns[j].name] };
    }
  });
  return matrix;
}
