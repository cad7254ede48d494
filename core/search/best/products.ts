import { sum } from '../../numeric/sums';
import { dot, squares, subtract } from '../../numeric/vectors';
import { checkpoint } from '../../runtime/host';

/** A design column: centred, times the root of each row's weight, and of length 1 or else all 0. */
export interface Unit {
  id: number;
  values: Float64Array;
  /** With the Units made before it, by their ids, as far as they have been asked for. */
  products: Float64Array;
}

/** Less than this share of a column's squares is rounding, or too little to estimate anything from. */
const LEAST_LEFT_OVER = 1e-7;

/** Makes Units under one set of weights. The same array always gives the same Unit. */
export function unitMaker(weights: Float64Array): (column: Float64Array) => Unit {
  const roots = weights.map(Math.sqrt);
  const total = sum(weights);
  const made = new Map<Float64Array, Unit>();
  function make(column: Float64Array): Unit {
    const values = new Float64Array(column.length);
    for (let i = 0; i < values.length; i++) values[i] = column[i] - column[0];
    const centre = dot(values, weights) / total;
    for (let i = 0; i < values.length; i++) values[i] = (values[i] - centre) * roots[i];
    const scale = 1 / Math.sqrt(squares(values));
    if (scale > 0 && scale < Infinity) for (let i = 0; i < values.length; i++) values[i] *= scale;
    else values.fill(0);
    const unit = { id: made.size, values, products: new Float64Array(made.size + 1).fill(NaN) };
    made.set(column, unit);
    return unit;
  }
  return (column) => made.get(column) ?? make(column);
}

/** A search needs few of all the cross-products, so each is worked out when it is first wanted. */
export function product(a: Unit, b: Unit): number {
  if (a.id < b.id) return product(b, a);
  const known = a.products[b.id];
  return known === known ? known : (a.products[b.id] = dot(a.values, b.values));
}

/** A regression that grows and shrinks at its end, as the rows of a Cholesky factor. */
export class Growing {
  readonly units: Unit[] = [];
  readonly #rows: Float64Array[] = [];
  readonly #along: number[] = [];

  constructor(private readonly response: Unit) {}

  /** As a share of the response's own squares. */
  get sse(): number {
    let left = 1;
    for (let k = 0; k < this.units.length; k++) left -= this.#along[k] ** 2;
    return left;
  }

  /** Whether every one was added. Those that the others explain are not. */
  add(units: readonly Unit[], ridge = 0): boolean {
    const wanted = this.units.length + units.length;
    for (const unit of units) this.#addOne(unit, ridge);
    return this.units.length === wanted;
  }

  #addOne(unit: Unit, ridge: number): void {
    checkpoint();
    const size = this.units.length;
    const row = (this.#rows[size] ??= new Float64Array(size + 1));
    let left = product(unit, unit) + ridge;
    let along = product(unit, this.response);
    for (let k = 0; k < size; k++) {
      const earlier = this.#rows[k];
      row[k] = (product(unit, this.units[k]) - dot(row, earlier, 0, k)) / earlier[k];
      left -= row[k] * row[k];
      along -= row[k] * this.#along[k];
    }
    if (!(left > LEAST_LEFT_OVER)) return;
    row[size] = Math.sqrt(left);
    this.#along[size] = along / row[size];
    this.units.push(unit);
  }

  cutTo(size: number): void {
    this.units.length = size;
  }

  /** On the scale of the response's Unit. */
  residuals(): Float64Array {
    const residuals = this.response.values.slice();
    const slopes = this.#along.slice(0, this.units.length);
    for (let k = slopes.length - 1; k >= 0; k--) {
      slopes[k] /= this.#rows[k][k];
      for (let j = 0; j < k; j++) slopes[j] -= this.#rows[k][j] * slopes[k];
      subtract(residuals, slopes[k], this.units[k].values);
    }
    return residuals;
  }
}
