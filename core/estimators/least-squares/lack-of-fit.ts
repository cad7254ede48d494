import { rank } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { fUpperTail } from '../../numeric/distributions';
import { checkpoint } from '../../runtime/host';
import { remember } from '../../runtime/remember';
import { columnNamed, storedValues } from '../../table/table';
import type { LeastSquaresFit } from './fit';
import { residuals } from './per-row';
import { type SquaresLine, squaresLine } from './statistics';

interface LackOfFit {
  /** How many different settings of the predictors the rows have. */
  settings: number;
  lack: SquaresLine;
  pure: SquaresLine;
  f: number;
  p: number;
}

/** Splits each group by a further column's values, through a hash table. Returns the new number of groups. */
function refine(groups: Int32Array, rows: Uint32Array, values: Float64Array | Int32Array): number {
  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length)) - 1;
  const firstRows = new Int32Array(mask + 1).fill(-1);
  const before = groups.slice();
  const value = new Float64Array(1);
  const words = new Int32Array(value.buffer);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    if (i % 65_536 === 0) checkpoint();
    // Adding 0 turns −0 into 0.
    value[0] = values[rows[i]] + 0;
    let hash = Math.imul(words[0] ^ Math.imul(before[i], 0x9e3779b1), 0x85ebca6b) ^ words[1];
    hash = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const first = firstRows[slot];
      if (first < 0) firstRows[slot] = i;
      else if (before[first] !== before[i] || !Object.is(values[rows[first]] + 0, value[0])) continue;
      groups[i] = first < 0 ? count++ : groups[first];
      break;
    }
  }
  return count;
}

function split(fit: LeastSquaresFit): LackOfFit | undefined {
  const { rows } = fit;
  const groups = new Int32Array(rows.length);
  let settings = 1;
  for (const name of fit.plan.predictors) {
    checkpoint();
    const column = columnNamed(fit.table, name);
    settings = refine(groups, rows, storedValues(column));
    if (settings === rows.length) return undefined;
  }
  const [lack, pure] = [settings - rank(fit), rows.length - settings].map((df) => ({ df, squares: 0 }));
  const [e, weights] = [residuals(fit), weightsOf(fit.plan, fit)];
  const [sums, totals] = [new Float64Array(settings), new Float64Array(settings)];
  for (let i = 0; i < e.length; i++) {
    totals[groups[i]] += weights ? weights[i] : 1;
    sums[groups[i]] += weights ? weights[i] * e[i] : e[i];
  }
  for (let i = 0; i < e.length; i++) {
    const [weight, mean] = [weights ? weights[i] : 1, sums[groups[i]] / totals[groups[i]]];
    lack.squares += weight * mean * mean;
    pure.squares += weight * (e[i] - mean) ** 2;
  }
  // Replicates that agree exactly leave only rounding.
  if (pure.squares < 1e-24 * fit.solution.sse) pure.squares = 0;
  const f = lack.df > 0 && pure.squares > 0 ? lack.squares / lack.df / (pure.squares / pure.df) : NaN;
  return {
    settings,
    lack: squaresLine(lack),
    pure: squaresLine(pure),
    f,
    p: fUpperTail(f, lack.df, pure.df),
  };
}

/** Splits the residuals by replicates: rows that agree in every column that the terms read. Undefined without any. */
export const lackOfFit = (fit: LeastSquaresFit): LackOfFit | undefined =>
  remember(lackOfFit, [fit], () => split(fit));
