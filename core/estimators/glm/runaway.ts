import { evaluateForms } from '../../linear/row-pass';
import { type WideArray, wideArray } from '../../numeric/double-double';
import { extentOf } from '../../table/table';
import { filterRows, type RowSet } from '../../table/rows';
import { familyOf } from './families/named';
import { emptyRow, FURTHEST_ETA } from './family';
import { addOn, linearForm, type Problem, spanOf } from './problem';

/** A direction of the coefficients that fits some rows ever better and moves no other: the proof that no maximum exists. */
export interface Runaway {
  direction: WideArray;
  /** The rows that it does not move. */
  rest: RowSet;
}

/** In η. Under separation each Newton step moves some row by more: by 1, or by 1/η under the probit. */
const LEAST_RUN = 0.01;
/** A smaller move is rounding. */
export const LEAST_MOVE = 1e-9;
const MOST_ROUNDS = 6;

/** How far `change` moves each row towards the infinity that fits it. Any move of a row with a finite best η counts against. */
function gainsFrom(problem: Problem, change: WideArray, exact: boolean): Float64Array {
  const { side } = familyOf(problem.family);
  const [moves] = evaluateForms(problem.layout, problem, [linearForm(change)], exact);
  for (let i = 0; i < moves.length; i++) moves[i] = side(problem.y[i]) * moves[i] || -Math.abs(moves[i]);
  return moves;
}

/**
 * A Newton step that moves no row far proves that a maximum exists: the scores that it leaves keep their signs
 * and cancel, which by Stiemke's lemma rules out any runaway direction.
 */
export const provesMaximum = (problem: Problem, step: WideArray, exact: boolean): boolean =>
  extentOf(gainsFrom(problem, step, exact)).max < LEAST_RUN;

/** A row with less weight than this may have been kept from underflowing, so its pull is not its true one. */
export const FAINTEST = Math.exp(20 - FURTHEST_ETA);

/** Whether some column is settled only by rows whose weights are too faint to be trusted. */
export function restsOnFaintRows(problem: Problem, columns: readonly number[], values: WideArray): boolean {
  const family = familyOf(problem.family);
  const [fitted] = evaluateForms(problem.layout, problem, [linearForm(values)], false);
  const row = emptyRow();
  const firm = filterRows(problem.rows, (_, i) => {
    row.y = problem.y[i];
    row.eta = fitted[i] + (problem.offsets?.[i] ?? 0);
    family.weigh(row);
    return Math.max(row.curvature, Math.abs(row.score)) > FAINTEST;
  });
  return spanOf(problem, columns, firm).aliased.length > 0;
}

/** Holds still the rows that `guess` does not favour, and checks what is left of it on every row. */
export function runawayNear(
  problem: Problem,
  columns: readonly number[],
  guess: WideArray,
): Runaway | undefined {
  const isHeld = Uint8Array.from(gainsFrom(problem, guess, true), (gain) => Number(gain < LEAST_RUN));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const held = filterRows(problem.rows, (_, i) => isHeld[i] === 1);
    const { kept, aliased } = spanOf(problem, columns, held);
    if (!aliased.length) return undefined;
    const direction = wideArray(guess.hi.length);
    for (const { column, combination } of aliased) {
      direction.hi[column] = guess.hi[column];
      addOn(direction, kept, combination, -guess.hi[column]);
    }
    const gains = gainsFrom(problem, direction, true);
    const { min, max } = extentOf(gains);
    if (max < LEAST_RUN) return undefined;
    if (min >= -LEAST_MOVE)
      return { direction, rest: filterRows(problem.rows, (_, i) => gains[i] <= LEAST_MOVE) };
    for (let i = 0; i < gains.length; i++) if (gains[i] < -LEAST_MOVE) isHeld[i] = 1;
  }
  return undefined;
}
