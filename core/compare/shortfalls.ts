import { cellCodes, cellLabel, rowsPerCell } from '../design/cells';
import { type Gap, usableRows } from '../design/usable-rows';
import { estimatorOf } from '../estimators/fit-model';
import { methodFor, predictsMedian } from '../model/back-transform';
import type { Fit } from '../model/fit';
import { absorbedColumns, fittedGroups, sharedGroups } from '../model/groups';
import type { BackTransform } from '../model/method';
import { hasJackknife, isJackknifeApproximate } from '../model/own-predictions';
import { comparable, jackknife } from '../model/scores';
import { factorGroups } from '../model/unpredictable';
import { countsOf } from '../numeric/sums';
import { cellText } from '../table/cell-text';
import { type RowSet, subtractRows } from '../table/rows';
import { columnNamed } from '../table/table';
import type { Board, Entry } from './leaderboard';
import { spareRows } from './own-scale';

export interface LostRows {
  rows: RowSet;
  gaps: Gap[];
}

/** The rows that a model costs the others on its board. */
export function rowsLostTo<Model>(board: Board<Model>, { fit, ownRows }: Entry<Model>): LostRows | undefined {
  const offers = board.entries.map((entry) => entry.ownRows);
  const widest = offers.reduce((a, b) => (b.length > a.length ? b : a));
  const offered = [widest, ...offers].find(
    (other) => other.length > board.rows.length && subtractRows(other, ownRows).length,
  );
  if (!offered) return undefined;
  const rows = subtractRows(offered, ownRows);
  return { rows, gaps: usableRows(fit.plan, rows).gaps };
}

/** Rows that are each alone in their cell of some factors, and the first one's cell. */
interface LoneCells {
  factors: string[];
  first: string;
}

function loneCells(fit: Fit, rows: RowSet): LoneCells | undefined {
  for (const factors of factorGroups(fit)) {
    const counts = rowsPerCell(factors, fit);
    const cells = cellCodes(factors, { table: fit.table, rows });
    if (cells.every((cell) => counts[cell] === 1))
      return { factors: factors.map(({ label }) => label), first: cellLabel(factors, cells[0]) };
  }
  for (const name of absorbedColumns(fit)) {
    const { count, codes } = sharedGroups(columnNamed(fit.table, name), fit.rows);
    const counts = countsOf(codes, count);
    if (fittedGroups(fit, name, { table: fit.table, rows }).every((group) => counts[group] === 1))
      return { factors: [name], first: `${name} ${cellText(columnNamed(fit.table, name), rows[0])}` };
  }
  return undefined;
}

/** `isLeftOut` if only the jackknife fails. */
export type Failure =
  | { cause: 'too-few-rows'; isLeftOut: boolean }
  | { cause: 'no-inverse'; isLeftOut: boolean; rows: RowSet }
  | { cause: 'leverage-one'; rows: RowSet; cells?: LoneCells }
  | { cause: 'no-jackknife'; rows: RowSet }
  | { cause: 'too-many-refits' };

/** Why a model has no comparable R², or no jackknife. */
export function failureOf(fit: Fit, method: BackTransform, withJackknife: boolean): Failure | undefined {
  const own = comparable(fit, method).errors.failed;
  const isLeftOut = !own.length;
  if (isLeftOut && withJackknife && !hasJackknife(fit)) return { cause: 'too-many-refits' };
  const rows = isLeftOut && withJackknife ? jackknife(fit, method).errors.failed : own;
  if (!rows.length) return undefined;
  const alone = estimatorOf(fit.plan).irreplaceableRows?.(fit);
  if (spareRows(fit) < (isLeftOut && !alone?.length ? 2 : 1)) return { cause: 'too-few-rows', isLeftOut };
  if (isLeftOut && !alone) {
    const cells = loneCells(fit, rows);
    return cells ? { cause: 'leverage-one', rows, cells } : { cause: 'no-jackknife', rows };
  }
  if (isLeftOut && alone?.length) return { cause: 'leverage-one', rows: alone, cells: loneCells(fit, alone) };
  return { cause: 'no-inverse', isLeftOut, rows };
}

export type Departure =
  'no-smearing' | 'normal-only' | 'smearing-only' | 'median' | 'reuses-residuals' | 'reuses-centres';

/** How a model's predictions depart from the chosen back-transformation, or from real refits. */
export function departureOf(fit: Fit, method: BackTransform, withJackknife: boolean): Departure | undefined {
  const used = methodFor(fit, method);
  if (method === 'smearing' && used === 'forecast') return 'no-smearing';
  if (method !== 'normal' && used === 'normal') return 'normal-only';
  if (method !== 'smearing' && used === 'smearing') return 'smearing-only';
  if (method !== 'naive' && predictsMedian(fit, method)) return 'median';
  if (!withJackknife || !isJackknifeApproximate(fit, method)) return undefined;
  return used === 'smearing' ? 'reuses-residuals' : 'reuses-centres';
}
