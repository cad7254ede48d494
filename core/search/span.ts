import type { Quality } from '../estimators/least-squares/likelihood';
import { dot, reflect, squares, subtract } from '../numeric/vectors';
import { checkpoint } from '../runtime/host';
import type { Pool, Vector } from './pool';

interface Member extends Vector {
  term: number;
  /** While it is in the basis: the vector in the span that has product 1 with it and 0 with the rest of the basis. */
  dual?: Float64Array;
}

/** Past this variance inflation, removing a column would cost the other duals too many digits. */
const MOST_REMOVABLE_INFLATION = 1e6;

/** By Gram-Schmidt, skipping what adds nothing. It overwrites the vectors. */
function orthonormal(vectors: readonly Vector[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const { values, floor } of vectors) {
    if (basis.length === values.length) break;
    if (basis.length > 50) checkpoint();
    for (const unit of basis) subtract(values, dot(values, unit), unit);
    const left = squares(values);
    if (left <= floor) continue;
    const scale = 1 / Math.sqrt(left);
    for (let i = 0; i < values.length; i++) values[i] *= scale;
    basis.push(values);
  }
  return basis;
}

/** The sum of squares that `vectors` leave of `target`, and how many of them count. It overwrites both. */
function leftOver(target: Float64Array, vectors: readonly Vector[]): Quality {
  const basis = orthonormal(vectors);
  for (const unit of basis) subtract(target, dot(target, unit), unit);
  return { rank: basis.length, sse: squares(target) };
}

/**
 * A model that terms enter and leave. Every vector is kept rotated so that the first `#size` coordinates span the
 * model, which makes a move cost one reflection per column, and trying one cost a few dot products.
 */
export class ModelSpan {
  readonly terms = new Set<number>();
  #members: Member[][] = [];
  #response: Float64Array = new Float64Array();
  #size = 0;
  /** In the model, but combinations of the basis. */
  #aliased: Member[] = [];

  constructor(
    private readonly pool: Pool,
    terms: readonly number[],
  ) {
    this.#restart(terms);
  }

  #restart(terms: readonly number[]): void {
    this.#members = this.pool.candidates.map(({ vectors }, term) =>
      vectors.map(({ values, floor }) => ({ values: values.slice(), floor, term })),
    );
    this.#response = this.pool.response.values.slice();
    this.#size = 0;
    this.#aliased = [];
    this.terms.clear();
    for (const term of terms) this.add(term);
  }

  #quality(size: number, sse: number): Quality {
    return {
      rank: size + Number(this.pool.formula.intercept),
      sse: sse > this.pool.response.floor ? sse : 0,
    };
  }

  get quality(): Quality {
    return this.#quality(this.#size, squares(this.#response, this.#size));
  }

  qualityWith(term: number): Quality {
    const size = this.#size;
    const [only, second] = this.#members[term];
    if (!second) {
      const [rest, own] = [squares(this.#response, size), squares(only.values, size)];
      const sse = rest - dot(only.values, this.#response, size) ** 2 / own;
      // Unless the difference has lost its digits, nothing need be copied.
      if (own > only.floor && sse > rest / 2) return this.#quality(size + 1, sse);
    }
    const outside = this.#members[term].map(({ values, floor }) => ({ values: values.slice(size), floor }));
    const { rank, sse } = leftOver(this.#response.slice(size), outside);
    return this.#quality(size + rank, sse);
  }

  /** The term's duals span what it alone brings, of which aliased columns of other terms may restore a part. */
  qualityWithout(term: number): Quality {
    const size = this.#size;
    const [{ dual: only }, second] = this.#members[term];
    if (only && !second && !this.#aliased.length) {
      const gain = dot(only, this.#response, 0, size) ** 2 / squares(only, 0, size);
      return this.#quality(size - 1, squares(this.#response, size) + gain);
    }
    const lost = orthonormal(
      this.#members[term].flatMap(({ dual }) => (dual ? [{ values: dual.slice(0, size), floor: 0 }] : [])),
    );
    const within = (values: Float64Array): Float64Array =>
      new Float64Array(lost.map((unit) => dot(unit, values)));
    const others = this.#aliased.filter((member) => member.term !== term);
    const { rank, sse } = leftOver(
      within(this.#response),
      others.map(({ values, floor }) => ({ values: within(values), floor })),
    );
    return this.#quality(size - lost.length + rank, squares(this.#response, size) + sse);
  }

  add(term: number): void {
    this.terms.add(term);
    for (const member of this.#members[term]) this.#enter(member);
  }

  remove(term: number): void {
    this.terms.delete(term);
    for (const member of this.#members[term]) {
      const { dual, values } = member;
      if (!dual) continue;
      checkpoint();
      if (squares(dual, 0, this.#size) * squares(values) > MOST_REMOVABLE_INFLATION)
        return this.#restart([...this.terms]);
      member.dual = undefined;
      const all = this.#members
        .flat()
        .flatMap((other) => (other.dual ? [other.values, other.dual] : [other.values]));
      reflect([this.#response, ...all], dual, 0, this.#size, --this.#size);
    }
    for (const member of this.#aliased.splice(0)) if (member.term !== term) this.#enter(member);
  }

  #enter(member: Member): void {
    const { values, floor } = member;
    const size = this.#size;
    if (squares(values, size) <= floor) return void this.#aliased.push(member);
    checkpoint();
    const all = this.#members.flat();
    const outside = all.filter(({ dual }) => !dual).map((other) => other.values);
    reflect([this.#response, ...outside], values, size, values.length, size);
    for (const { dual } of all) if (dual) dual[size] = -dot(dual, values, 0, size) / values[size];
    member.dual = new Float64Array(values.length);
    member.dual[this.#size++] = 1 / values[size];
  }
}
