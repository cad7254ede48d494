import { mean, sum } from '../../../numeric/sums';
import type { GroupCodes } from '../../../resample/groups';
import { checkpoint, defineTask } from '../../../runtime/host';
import { sharedFloats } from '../../../runtime/shared';
import type { Pairs } from './pairs';
import { byCombination, byLevel, LANES, LEAST_LEFT, solveReduced } from './reduced';

/** A column's least-squares fit by the factors: `mean` plus one effect for a row's level of each of `Pairs.factors`. */
export interface Effects {
  mean: number;
  byFactor: Float64Array[];
  /** The column's weighted sum of squares about its mean, and what is too little of it to be more than rounding. */
  squares: number;
  floor: number;
}

/** In place. A row whose code is −1 becomes NaN. */
export function subtractEffects(values: Float64Array, codes: Int32Array, effects: Float64Array): void {
  for (let i = 0; i < values.length; i++) values[i] -= codes[i] < 0 ? NaN : effects[codes[i]];
}

/** What the factors do not explain of a column: all 0 if that is only rounding. */
interface Swept extends Effects {
  values: Float64Array;
}

/** Weighted sums of a column less `origin`, which lies among its values, so that a large offset costs no digits. */
interface Sums {
  origin: number;
  byGroup: Float64Array;
  byCombination: Float64Array;
  squares: number;
}

/** Each row's group, combination and weight. It is all that a pass over the rows needs. */
interface Rows {
  groups: GroupCodes;
  rest: GroupCodes;
  weights: Float64Array | undefined;
}

const SAMPLED_ROWS = 64;

function sumsOf({ groups, rest, weights }: Rows, values: Float64Array): Sums {
  const origin = mean(values.subarray(0, SAMPLED_ROWS));
  const byGroup = new Float64Array(groups.count);
  const byCombination = new Float64Array(rest.count);
  const squares = addRows(groups.codes, rest.codes, weights, values, origin, byGroup, byCombination);
  return { origin, byGroup, byCombination, squares };
}

function addRows(
  groups: Int32Array,
  combinations: Int32Array,
  weights: Float64Array | undefined,
  values: Float64Array,
  origin: number,
  byGroup: Float64Array,
  byCombination: Float64Array,
): number {
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] - origin;
    const weighted = weights ? weights[i] * value : value;
    byGroup[groups[i]] += weighted;
    byCombination[combinations[i]] += weighted;
    squares += weighted * value;
  }
  return squares;
}

interface Subtraction {
  values: Float64Array;
  out: Float64Array;
  mean: number;
  ofGroups: Float64Array;
  ofCombinations: Float64Array;
}

/** Gives the sum of squares that is left. */
function subtractAll(
  { groups: { codes }, rest: { codes: combinations }, weights }: Rows,
  { values, out, mean: centre, ofGroups, ofCombinations }: Subtraction,
): number {
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] - centre - ofGroups[codes[i]] - ofCombinations[combinations[i]];
    out[i] = value;
    squares += (weights ? weights[i] : 1) * value * value;
  }
  return squares;
}

/** Below this, sending columns to other threads costs more than it saves. */
const LEAST_SHARED_ROWS = 100_000;

function columnTask<Input, Output>(
  name: string,
  run: (rows: Rows, input: Input) => Output,
): (rows: Rows, inputs: readonly Input[]) => Output[] {
  const task = defineTask(name, ({ rows, inputs }: { rows: Rows; inputs: readonly Input[] }, part) =>
    run(rows, inputs[part]),
  );
  return (rows, inputs) =>
    rows.groups.codes.length < LEAST_SHARED_ROWS
      ? inputs.map((input) => run(rows, input))
      : task({ rows, inputs }, inputs.length);
}

const sumColumns = columnTask('absorbed-sums', sumsOf);
const subtractFromColumns = columnTask('absorbed-subtraction', subtractAll);

/** D₂′W(x − its means by D₁). */
function rightSide(pairs: Pairs, byCombination: Float64Array, means: Float64Array): Float64Array {
  const { starts, combinations, pairWeights } = pairs;
  for (let group = 0, k = 0; group < means.length; group++)
    for (const end = starts[group + 1]; k < end; k++)
      byCombination[combinations[k]] -= pairWeights[k] * means[group];
  return byLevel(pairs, byCombination);
}

function sweepTogether(pairs: Pairs, columns: readonly Float64Array[]): Swept[] {
  const { factors, rest, weights, firsts, groupWeights } = pairs;
  const rows = { groups: factors[0], rest, weights };
  const totalWeight = sum(groupWeights);
  const started = sumColumns(rows, columns).map((sums) => {
    const centre = sum(sums.byGroup) / totalWeight;
    const means = sums.byGroup.map((total, group) => total / groupWeights[group]);
    const right = rightSide(pairs, sums.byCombination, means);
    const squares = Math.max(0, sums.squares - totalWeight * centre ** 2);
    return { mean: sums.origin + centre, centre, means, squares, right };
  });
  const solved = solveReduced(pairs, started);
  const subtractions = solved.map(({ solution, means }, j) => ({
    values: columns[j],
    out: sharedFloats(columns[j].length),
    mean: started[j].mean,
    ofGroups: means.map((others, group) => started[j].means[group] - started[j].centre - others),
    ofCombinations: byCombination(pairs, solution),
  }));
  return subtractFromColumns(rows, subtractions).map((left, j) => {
    const { out, mean: centre, ofGroups } = subtractions[j];
    const { squares } = started[j];
    const floor = Math.max(LEAST_LEFT * squares, 2 ** -100 * totalWeight * centre ** 2);
    if (Number.isFinite(floor) && left <= floor) out.fill(0);
    const others = firsts.slice(1).map((end, k) => solved[j].solution.subarray(firsts[k], end));
    return { values: out, mean: centre, byFactor: [ofGroups, ...others], squares, floor };
  });
}

/** The columns are asked for a few at a time, and are not written to. */
export function sweep(pairs: Pairs, columns: readonly (() => Float64Array)[]): Swept[] {
  const swept: Swept[] = [];
  for (let first = 0; first < columns.length; first += LANES) {
    checkpoint({ label: 'Absorbing', fraction: first / columns.length });
    swept.push(
      ...sweepTogether(
        pairs,
        columns.slice(first, first + LANES).map((column) => column()),
      ),
    );
  }
  return swept;
}
