import { indices, sum } from '../../numeric/sums';
import { dot, squares } from '../../numeric/vectors';
import { checkpoint } from '../../runtime/host';
import { Growing, type Unit } from './products';
import type { Shape } from './shapes';

type Pair = readonly [number, number];

/** Per predictor its Shape, if it is in the model, and the predictors that interact. */
export interface Structure {
  shapes: (Shape | undefined)[];
  pairs: Pair[];
}

/** What a search works on: the Shapes that each predictor may take, and a response. */
export interface Ground {
  options: readonly (readonly Shape[])[];
  response: Unit;
  unitOf(column: Float64Array): Unit;
  pairColumns(a: Shape, b: Shape): Float64Array[];
}

/** What each part of a model must earn, in n log SSE. AIC would ask 2 for each column. */
export interface Prices {
  /** For coming in at all, on top of the columns. */
  predictor: number;
  column: number;
  /** For the straight Shape that is not the usual one. */
  change: number;
  /** For a spline, and for each of its columns but the first. */
  curve: number;
  bentColumn: number;
  /** More for each of a spline's columns beyond `SMOOTH_COLUMNS`. */
  wiggle: number;
  pair: number;
}

/** A spline of this many columns can rise and level off, or have one peak. */
const SMOOTH_COLUMNS = 3;
const MOST_ROUNDS = 4;
const MOST_PAIRS = 12;
const MOST_PAIRED_PREDICTORS = 30;
const PAIRS_TRIED = 6;
/** Below this share of the response's squares, what is left is rounding. */
const LEAST_SSE = 1e-11;

/** The share of a fall in squares that is left without the row that gains most. Forms that explode beyond the data chase one row. */
function trustedShare(before: Float64Array, after: Float64Array): number {
  let most = 0;
  for (let i = 0; i < before.length; i++) most = Math.max(most, before[i] ** 2 - after[i] ** 2);
  return 1 - most / (squares(before) - squares(after));
}

/**
 * Changes one predictor's Shape or one interaction at a time, for as long as that lowers n log SSE plus the prices.
 * An interaction is in a model only with both its predictors.
 */
export function searchStructure(ground: Ground, prices: Prices, start: Structure): Structure {
  const { options, response, unitOf, pairColumns } = ground;
  const n = response.values.length;
  const model = new Growing(response);
  let shapes = [...start.shapes];
  let pairs = [...start.pairs];

  const shapePrice = (shape: Shape | undefined, p: number): number => {
    if (!shape) return 0;
    const width = shape.columns().length;
    if (!shape.bend)
      return prices.predictor + width * prices.column + (shape === options[p][0] ? 0 : prices.change);
    const bending = (width - 1) * prices.bentColumn + Math.max(0, width - SMOOTH_COLUMNS) * prices.wiggle;
    return prices.predictor + prices.column + prices.curve + bending;
  };
  const columnsOf = ([a, b]: Pair, among = shapes): Float64Array[] =>
    pairColumns(among[a] ?? options[a][0], among[b] ?? options[b][0]);
  const pairPrice = (pair: Pair, among = shapes): number =>
    prices.pair + prices.column * columnsOf(pair, among).length;

  /** Of the model with these parts added. The last term is the small-sample one of AICc. */
  function costWith(parts: readonly Float64Array[][], price: number): number {
    const before = model.units.length;
    const isWhole = parts.every((columns) => columns.length && model.add(columns.map(unitOf)));
    const size = model.units.length + 2;
    const fit = n * Math.log(Math.max(model.sse, LEAST_SSE));
    model.cutTo(before);
    return isWhole && size < n - 1 ? fit + price + (2 * size * (size + 1)) / (n - size - 1) : Infinity;
  }

  function residualsWith(parts: readonly Float64Array[][]): Float64Array {
    const before = model.units.length;
    model.add(parts.flat().map(unitOf));
    const residuals = model.residuals();
    model.cutTo(before);
    return residuals;
  }

  /** Whether the parts of `larger` earn their price over those of `smaller`, and half of it without their best row. */
  function earns(
    smaller: readonly Float64Array[][],
    larger: readonly Float64Array[][],
    price: number,
  ): boolean {
    const gain = costWith(smaller, 0) - costWith(larger, 0);
    return gain > price && gain * trustedShare(residualsWith(smaller), residualsWith(larger)) > price / 2;
  }

  function rebuild(skipped: number, kept: readonly Pair[]): void {
    model.cutTo(0);
    shapes.forEach((shape, p) => shape && p !== skipped && model.add(shape.columns().map(unitOf)));
    for (const pair of kept) model.add(columnsOf(pair).map(unitOf));
  }

  function reshape(p: number): boolean {
    const own = pairs.filter((pair) => pair.includes(p));
    const before = shapes[p];
    rebuild(
      p,
      pairs.filter((pair) => !own.includes(pair)),
    );
    let least = own.length ? Infinity : costWith([], 0);
    let best = own.length ? before : undefined;
    for (const shape of options[p].filter(({ bend }) => bend <= (before?.bend ?? 0) + 3)) {
      const among = shapes.with(p, shape);
      const price = shapePrice(shape, p) + sum(own.map((pair) => pairPrice(pair, among)));
      const cost = costWith([shape.columns(), ...own.map((pair) => columnsOf(pair, among))], price);
      if (cost >= least - 1e-6) continue;
      least = cost;
      best = shape;
    }
    const [usual] = options[p];
    if (best && best !== usual) {
      const partsOf = (shape: Shape): Float64Array[][] => [
        shape.columns(),
        ...own.map((pair) => columnsOf(pair, shapes.with(p, shape))),
      ];
      const isPossible = costWith(partsOf(usual), 0) < Infinity;
      if (isPossible && !earns(partsOf(usual), partsOf(best), shapePrice(best, p) - shapePrice(usual, p)))
        best =
          own.length || costWith([usual.columns()], shapePrice(usual, p)) < costWith([], 0)
            ? usual
            : undefined;
    }
    shapes[p] = best;
    return best !== before;
  }

  /** The pairs whose products follow the residuals most closely. */
  function promisingPairs(): Pair[] {
    const residuals = model.residuals();
    const open = indices(options.length)
      .sort((a, b) => Number(!shapes[a]) - Number(!shapes[b]))
      .slice(0, MOST_PAIRED_PREDICTORS);
    const usual = ([a, b]: Pair): Float64Array[] => pairColumns(options[a][0], options[b][0]);
    return open
      .flatMap((a) => open.flatMap((b): Pair[] => (a < b ? [[a, b]] : [])))
      .filter(([a, b]) => options[a][0].predictor.source !== options[b][0].predictor.source)
      .filter(([a, b]) => !pairs.some((pair) => pair[0] === a && pair[1] === b))
      .map((pair) => {
        checkpoint();
        const columns = usual(pair);
        const gain = sum(columns.map((column) => dot(unitOf(column).values, residuals) ** 2));
        return { pair, promise: columns.length ? gain / Math.sqrt(columns.length) : 0 };
      })
      .sort((a, b) => b.promise - a.promise)
      .slice(0, PAIRS_TRIED)
      .map(({ pair }) => pair);
  }

  function addPair(): boolean {
    rebuild(-1, pairs);
    let least = costWith([], 0);
    let best: Pair | undefined;
    for (const pair of promisingPairs()) {
      const absent = pair.filter((p) => !shapes[p]);
      const price = pairPrice(pair) + sum(absent.map((p) => shapePrice(options[p][0], p)));
      const parts = [...absent.map((p) => options[p][0].columns()), columnsOf(pair)];
      const cost = costWith(parts, price);
      if (cost >= least || !earns([], parts, price)) continue;
      least = cost;
      best = pair;
    }
    if (!best) return false;
    const added = best;
    shapes = shapes.map((shape, p) => shape ?? (added.includes(p) ? options[p][0] : undefined));
    pairs.push(added);
    return true;
  }

  function dropIdlePairs(): void {
    for (const pair of [...pairs]) {
      const others = pairs.filter((other) => other !== pair);
      rebuild(-1, others);
      if (!earns([], [columnsOf(pair)], pairPrice(pair))) pairs = others;
    }
  }

  for (let round = 0, hasChanged = true; hasChanged && round < MOST_ROUNDS; round++) {
    hasChanged = indices(options.length).filter(reshape).length > 0;
    while (prices.pair < Infinity && pairs.length < MOST_PAIRS && addPair()) hasChanged = true;
    dropIdlePairs();
  }
  return { shapes, pairs };
}
