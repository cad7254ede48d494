import { InputError } from '../../notice/notice';
import type { WideArray } from '../../numeric/double-double';
import { sharedIndices } from '../../runtime/shared';
import type { RowSet } from '../../table/rows';
import { ascend, type Point, SAMPLE_TOLERANCE, TOLERANCE } from './newton';
import { onRows, type Problem, type Span } from './problem';

/** The likelihood's maximum or, where rows are separated, its limit: they are fitted perfectly, and the rest as usual. */
export interface Maximum {
  /** Of all the rows. */
  span: Span;
  /** Each sends some rows to infinity, and outruns those after it. None unless rows are separated. */
  directions: WideArray[];
  /** The rows that are not separated, and their span and maximum. */
  rest: Problem;
  restSpan: Span;
  point: Point;
}

export const notConverged = (): InputError =>
  new InputError(
    'The fit did not converge, so it has no estimates. Look for extreme values, or take the log of a skewed predictor, or remove terms.',
  );

const SAMPLED_ONE_IN = 16;
/** Neighbouring rows are read at the cost of one. */
const RUN_ROWS = 32;
const LEAST_SAMPLE_PER_COLUMN = 100;
const LEAST_SAMPLE = 2_000;

function sampleOf(rows: RowSet): RowSet {
  const runs = Math.floor(rows.length / (SAMPLED_ONE_IN * RUN_ROWS));
  const sample = sharedIndices(runs * RUN_ROWS);
  for (let run = 0; run < runs; run++) {
    const from = run * SAMPLED_ONE_IN * RUN_ROWS;
    sample.set(rows.subarray(from, from + RUN_ROWS), run * RUN_ROWS);
  }
  return sample;
}

/** The fit to an even sample, which saves the first few passes over a long table. */
function startFromSample(problem: Problem, columns: readonly number[]): WideArray | undefined {
  const least = Math.max(LEAST_SAMPLE, LEAST_SAMPLE_PER_COLUMN * columns.length);
  if (problem.rows.length < SAMPLED_ONE_IN * least) return undefined;
  const sample = onRows(problem, sampleOf(problem.rows));
  return ascend(sample, columns, startFromSample(sample, columns), SAMPLE_TOLERANCE).maximum?.values;
}

/** Over some of the design columns. `start` must be 0 on the others. Throws InputError if the steps lead nowhere. */
export function maximize(
  problem: Problem,
  columns: readonly number[],
  start = startFromSample(problem, columns),
  tolerance = TOLERANCE,
): Maximum {
  const tried = ascend(problem, columns, start, tolerance);
  const isLost = start && !tried.maximum && !tried.runaway;
  const { span, maximum, runaway } = isLost ? ascend(problem, columns, undefined, tolerance) : tried;
  if (maximum) return { span, directions: [], rest: problem, restSpan: span, point: maximum };
  if (!runaway) throw notConverged();
  const inner = maximize(onRows(problem, runaway.rest), columns, undefined, tolerance);
  return { ...inner, span, directions: [runaway.direction, ...inner.directions] };
}
