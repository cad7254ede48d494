import { factorSource, levelCodes, levelsIn } from '../../design/factor';
import { binary, call, type Expression, literal, rewrite } from '../../formula/expression';
import { withoutStandIns } from '../../formula/stand-ins';
import type { Formula } from '../../formula/terms';
import { quantiles } from '../../numeric/quantiles';
import { indices, mean, sumOfSquares } from '../../numeric/sums';
import type { Folds } from '../../resample/folds';
import { checkpoint } from '../../runtime/host';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import type { RowSet } from '../../table/rows';
import { columnNamed, extentOf } from '../../table/table';

/** Something that can enter a model, in forms that have a value on every row. */
export interface Predictor {
  /** The column or factor that it comes from. */
  source: Expression;
  plain: Expression;
  log?: Expression;
  /** Whether a few large values would decide its slope, so that its logarithm comes first. */
  isSkewed?: boolean;
  isFactor?: boolean;
  marksGaps?: boolean;
}

const LEAST_SKEW = 0.5;
/** A logarithm with a longer lower tail than this plunges just below the data. */
const LEAST_LOG_SKEW = -0.8;
const MOST_PLUNGING_SKEW = -0.3;
/** Whole numbers up to this are grades or small counts, which a logarithm only makes harder to read. */
const MOST_CODE = 4;
const LEAST_LEVEL_ROWS = 3;
const LEAST_TELLING_GAPS = 5;
const MOST_SHAPE_VALUES = 20_000;

export function skewness(values: Float64Array): number {
  const centre = mean(values);
  const spread = Math.sqrt(sumOfSquares(values, centre) / values.length);
  return mean(values.map((value) => ((value - centre) / spread) ** 3));
}

/** At most `most` of them, evenly spread. */
export function thinned<Items extends Float64Array | Uint32Array>(items: Items, most: number): Items {
  if (items.length <= most) return items;
  // The golden ratio's offsets keep the picks out of step with any cycle in the rows.
  const stride = items.length / most;
  return items
    .slice(0, most)
    .map(
      (_, k) => items[Math.floor(k * stride) + Math.floor(((k * 0.618034) % 1) * Math.floor(stride))],
    ) as Items;
}

/** Below this a logarithm is held level: nine tenths of the least value, or half a low one where values reach or crowd down towards 0. */
function logFloor(sorted: Float64Array, least: number): number {
  const [low] = quantiles(
    sorted.filter((value) => value > 0),
    [0.05],
  );
  const nearsZero = !least || (least < low / 3 && skewness(sorted.map(Math.log)) < MOST_PLUNGING_SKEW);
  return Number(nearsZero ? (low / 2).toPrecision(1) : (0.9 * least).toPrecision(2));
}

/** It always has a floor, because a new row may hold the 0 or the negative value that these rows lack. */
function logOf(plain: Expression, present: Float64Array): Pick<Predictor, 'log' | 'isSkewed'> {
  const { min, max } = extentOf(present);
  const sorted = thinned(present, MOST_SHAPE_VALUES).toSorted();
  const isCode = max <= MOST_CODE && sorted.every(Number.isInteger);
  if (min < 0 || max < 1.5 * min || isCode || new Set(sorted).size < 3) return {};
  const floor = logFloor(sorted, min);
  const skew = skewness(sorted);
  const logSkew = skewness(sorted.map((value) => Math.log(Math.max(value, floor))));
  const isSkewed = skew > LEAST_SKEW && Math.abs(logSkew) < skew;
  const isSafe = isSkewed || max < 5 * min || (logSkew > LEAST_LOG_SKEW && (floor < min || skew > 0.5));
  return isSafe ? { log: call('log', call('pmax', plain, literal(floor))), isSkewed } : {};
}

/** A gap takes the median, and having a gap is a predictor of its own. Only the `fitting` rows give medians and floors. */
function fromNumbers(source: Expression, { table, rows }: Data, fitting: RowSet): Predictor[] {
  checkpoint();
  const gaps = extentOf(evaluate(source, table, rows)).missing;
  const values = evaluate(source, table, fitting);
  const present = gaps ? values.filter((value) => value === value) : values;
  if (!present.length) return [];
  const isDate = source.type === 'column' && columnNamed(table, source.name).kind === 'date';
  const isMissing = call('is.na', source);
  const middle = (): Expression => literal(Number(quantiles(present, [0.5])[0].toPrecision(10)));
  const plain = gaps ? call('fill', source, middle()) : source;
  return [
    { source, plain, ...(isDate ? {} : logOf(plain, present)) },
    ...(gaps >= LEAST_TELLING_GAPS ? [{ source, plain: isMissing, isFactor: true, marksGaps: true }] : []),
  ];
}

/**
 * A factor enters whole if any fold can be predicted from the others. With gaps or rare levels, each common level
 * is a yes/no predictor instead, so that a row of any other level still gets a prediction.
 */
function fromLevels(source: Expression, data: Data, folds: Folds, fitting: RowSet): Predictor[] {
  const found = factorSource(source, data.table);
  if (!found) return fromNumbers(source, data, fitting);
  const levels = levelsIn(found, data);
  const codes = levelCodes({ source: found, levels }, data);
  const counts = levels.map(() => 0);
  const seenIn = levels.map(() => new Set<number>());
  codes.forEach((code, i) => {
    if (code < 0) return;
    counts[code]++;
    seenIn[code].add(folds.assignments[0][i]);
  });
  const hasGaps = codes.includes(-1);
  const common = indices(levels.length)
    .filter((k) => counts[k] >= LEAST_LEVEL_ROWS && (folds.forward ? seenIn[k].has(-1) : seenIn[k].size > 1))
    .sort((a, b) => counts[b] - counts[a]);
  if (common.length === levels.length && !hasGaps) return [{ source, plain: source, isFactor: true }];
  const { kind, expression } = found;
  const others = common.reduce((rest, k) => rest - counts[k], codes.length);
  const values =
    kind === 'categorical' || kind === 'season' ? undefined : evaluate(expression, data.table, data.rows);
  const named = common.slice(others < LEAST_TELLING_GAPS ? 1 : 0).sort((a, b) => a - b);
  return named.map((k) => {
    const level: Expression = values ? literal(values[codes.indexOf(k)]) : { type: 'text', value: levels[k] };
    const test = binary(expression, '==', level);
    const isKnown: Expression = { type: 'unary', operator: '!', inner: call('is.na', expression) };
    return { source, plain: call('I', hasGaps ? binary(isKnown, '&', test) : test), isFactor: true };
  });
}

/** `folds` are over the rows of `data`, which are all those that a model must be defined on. */
export const predictorsOf = (
  sources: readonly Expression[],
  data: Data,
  folds: Folds,
  fitting: RowSet,
): Predictor[] => sources.flatMap((source) => fromLevels(source, data, folds, fitting));

/** Without the medians and floors, in which searches of different rows differ though they choose alike. */
export function withoutGuards(formula: Formula): Formula {
  const bare = (variable: Expression): Expression =>
    rewrite(withoutStandIns(variable), (node) =>
      node.type === 'call' && node.name === 'pmax' ? node.args[0].value : node,
    );
  return { ...formula, terms: formula.terms.map((term) => term.map(bare)) };
}
