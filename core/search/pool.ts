import { factorSource } from '../design/factor';
import { planModel, specFor } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import type { LeastSquaresFit } from '../estimators/least-squares/fit';
import { fitRows } from '../estimators/least-squares/fitting';
import type { Quality } from '../estimators/least-squares/likelihood';
import { addTerms } from '../formula/edit/terms';
import { printExpression } from '../formula/print';
import { type Formula, type Term, termKey } from '../formula/terms';
import { negligible, regress } from '../linear/solve';
import { responseColumn } from '../linear/system';
import { factorize } from '../numeric/factorize';
import { indices } from '../numeric/sums';
import { packedIndex } from '../numeric/symmetric';
import { squares } from '../numeric/vectors';
import type { Table } from '../table/table';

/** A column of the design, rotated into as few coordinates as the design's rank. Sums of squares are unchanged. */
export interface Vector {
  values: Float64Array;
  /** What is left of it counts as nothing, up to this sum of squares. */
  floor: number;
}

/** The terms that a search chooses among. */
export interface Choosable {
  formula: Formula;
  /** Each with the candidates that it contains, which must be in any model that it is in. */
  candidates: { term: Term; needs: number[] }[];
}

export function choosableOf(formula: Formula): Choosable {
  const names = formula.terms.map((term) => term.map((variable) => printExpression(variable)));
  const isWithin = (inner: string[], outer: string[]): boolean =>
    inner.length < outer.length && inner.every((name) => outer.includes(name));
  const candidates = formula.terms.map((term, t) => ({
    term,
    needs: term.length > 1 ? indices(t).filter((other) => isWithin(names[other], names[t])) : [],
  }));
  return { formula, candidates };
}

interface Candidate {
  term: Term;
  /** Positions in the fit's Moments. */
  columns: number[];
  vectors: Vector[];
  needs: number[];
}

/** All that a choice among terms needs, with no rows. The intercept, if any, has been taken out of every vector. */
export interface Pool {
  /** Of every candidate together. */
  fit: LeastSquaresFit;
  formula: Formula;
  candidates: Candidate[];
  response: Vector;
  /** Whether a factor lacks a margin, so that its coding depends on the other terms. */
  lacksMargins: boolean;
}

/** A factor without its margin gets a column for every level, so its term spans the margin too. The empty term is the constant. */
function missingMargins(formula: Formula, table: Table): Term[][] {
  const known = new Set(formula.terms.map(termKey));
  if (formula.intercept) known.add('');
  const below = (term: Term): Term[] =>
    term
      .flatMap((variable, k) => (factorSource(variable, table) ? [term.toSpliced(k, 1)] : []))
      .filter((margin) => !known.has(termKey(margin)))
      .flatMap((margin) => [margin, ...below(margin)]);
  return formula.terms.map((term) => [...new Map(below(term).map((each) => [termKey(each), each])).values()]);
}

/** What must be fitted for a Pool of `formula`. */
export function poolSpec(spec: ModelSpec, formula: Formula, table: Table): ModelSpec {
  const margins = missingMargins(formula, table).flat();
  const widened = addTerms(
    formula,
    margins.filter((term) => term.length),
  );
  const isOwn = formula === planModel(spec, table).formula && !margins.length;
  return isOwn ? spec : specFor(spec, widened);
}

/**
 * With A = LDLᵀ, the rows of L√D are columns with the same cross-products. Rotating those loses only half as many
 * digits as sweeping A would, and leaves aliased columns recognisable in any order.
 */
function vectorsOf({ moments, encoding }: LeastSquaresFit): Vector[] {
  const [response, constant] = [responseColumn({ encoding }), moments.size - 1];
  let rank = 0;
  const { kept, triangle, remainders } = factorize(
    moments.sums,
    [...indices(response), constant, response],
    moments.exact,
    (column, leftOver) => rank < moments.rowCount && leftOver > negligible(moments, column) && ++rank > 0,
  );
  const roots = kept.map((_, k) => Math.sqrt(triangle.hi[packedIndex(k, k)]));
  const vectors = new Array<Vector>(moments.size);
  const place = (column: number, coordinates: Float64Array): void => {
    const all = new Float64Array(rank);
    for (let k = 0; k < coordinates.length; k++) all[k] = coordinates[k] * roots[k];
    const values = all.subarray(Number(encoding.intercept));
    vectors[column] = { values, floor: Math.max(negligible(moments, column), 1e-23 * squares(values)) };
  };
  kept.forEach((column, k) =>
    place(column, triangle.hi.slice(packedIndex(k, 0), packedIndex(k, k) + 1).fill(1, k)),
  );
  for (const { column, coordinates } of remainders) place(column, coordinates.hi);
  return vectors;
}

/** `fit` is that of `poolSpec`. */
export function poolOf(formula: Formula, fit: LeastSquaresFit): Pool {
  const owned = new Map(fit.encoding.terms.map(({ term, columns }) => [termKey(term), columns]));
  owned.set('', [fit.moments.size - 1]);
  const margins = missingMargins(formula, fit.table);
  const vectors = vectorsOf(fit);
  const candidates = choosableOf(formula).candidates.map(({ term, needs }, t): Candidate => {
    const columns = [term, ...margins[t]].flatMap((part) => owned.get(termKey(part)) ?? []);
    return { term, columns, needs, vectors: columns.map((column) => vectors[column]) };
  });
  const lacksMargins = margins.some((missing) => missing.length);
  return { fit, formula, candidates, response: vectors[responseColumn(fit)], lacksMargins };
}

/** In order, with the terms that they need. */
export const withNeeds = ({ candidates }: Choosable, terms: readonly number[]): number[] =>
  [...new Set(terms.flatMap((t) => [t, ...candidates[t].needs]))].sort((a, b) => a - b);

export const formulaOf = ({ formula }: Choosable, terms: readonly number[]): Formula => ({
  ...formula,
  terms: terms.toSorted((a, b) => a - b).map((t) => formula.terms[t]),
});

/** The rank and SSE that fitting these terms to the Pool's rows gives. */
export function qualityOf(pool: Pool, terms: readonly number[]): Quality {
  const { fit, candidates, formula } = pool;
  const columns = terms.toSorted((a, b) => a - b).flatMap((t) => candidates[t].columns);
  const spec = (): ModelSpec => specFor(fit.plan.spec, formulaOf(pool, terms));
  const { kept, sse } =
    pool.lacksMargins && terms.length
      ? fitRows(planModel(spec(), fit.table), fit.rows).solution
      : regress(fit.moments, formula.intercept ? [0, ...columns] : columns, responseColumn(fit));
  return { rank: kept.length, sse };
}
