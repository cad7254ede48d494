import { specFor } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { estimatorOf, fitModel } from '../estimators/fit-model';
import type { Quality } from '../estimators/least-squares/likelihood';
import type { Fit } from '../model/fit';
import { criteria } from '../model/likelihood';
import { InputError, unlessRefused } from '../notice/notice';
import { fUpperTail } from '../numeric/distributions';
import { checkpoint } from '../runtime/host';
import type { Data } from '../table/data';
import { figuresWithin } from './figures';
import { type Choosable, formulaOf, type Pool, qualityOf } from './pool';
import { ModelSpan } from './span';
import type { Terrain, Walk } from './stepwise';

/** Above this variance inflation, the figures shown come from the double-double cross-products. */
const MOST_TRUSTED_INFLATION = 1e8;

/** Least squares needs no row: each move is a rotation, and its test the partial F. */
export function pooledTerrain(pool: Pool): Terrain<Quality> {
  const { formula, candidates, fit, response } = pool;
  const n = fit.rows.length;
  const figures = figuresWithin(fit);
  const isDelicate = pool.lacksMargins || fit.solution.inflation > MOST_TRUSTED_INFLATION;
  return {
    formula,
    candidates,
    rowCount: n,
    startAt: (terms) => new ModelSpan(pool, terms),
    rise: (from, to) => n * Math.log(Math.max(to.sse, response.floor) / Math.max(from.sse, response.floor)),
    test(small, large) {
      const df = large.rank - small.rank;
      const f = df ? Math.max(0, small.sse - large.sse) / df / (large.sse / (n - large.rank)) : NaN;
      return { df, f, p: large.sse ? fUpperTail(f, df, n - large.rank) : Number(!small.sse) };
    },
    figures({ rank, sse }) {
      const { adjustedR2: _, ...shown } = figures({ rank, sse });
      return { ...shown, rank };
    },
    recomputed: isDelicate ? (terms) => qualityOf(pool, terms) : undefined,
  };
}

/** There is no fit with neither intercept nor terms. */
interface Refitted {
  rank: number;
  fit?: Fit;
}

const misfitOf = ({ fit }: Refitted): number => -2 * (fit?.likelihood?.().logLikelihood ?? NaN);

function walkOf(start: readonly number[], qualityAt: (terms: readonly number[]) => Refitted): Walk<Refitted> {
  const terms = new Set(start);
  return {
    terms,
    get quality() {
      return qualityAt([...terms]);
    },
    qualityWith: (term) => unlessRefused(() => qualityAt([...terms, term])),
    qualityWithout: (term) => unlessRefused(() => qualityAt([...terms].filter((other) => other !== term))),
    add: (term) => void terms.add(term),
    remove: (term) => void terms.delete(term),
  };
}

/** Any kind with a likelihood: each model is really fitted, to rows that every candidate can use. */
export function refittedTerrain(start: ModelSpec, choosable: Choosable, data: Data): Terrain<Refitted> {
  function qualityAt(terms: readonly number[]): Refitted {
    if (!terms.length && !choosable.formula.intercept) return { rank: 0 };
    checkpoint();
    const fit = fitModel(specFor(start, formulaOf(choosable, terms)), data);
    if (!fit.likelihood)
      throw new InputError(
        `Stepwise needs a likelihood, which a model of the kind “${estimatorOf(fit.plan).label}” does not have.`,
      );
    return { rank: fit.size, fit };
  }
  return {
    ...choosable,
    rowCount: data.rows.length,
    startAt: (terms) => walkOf(terms, qualityAt),
    rise: (from, to) => misfitOf(to) - misfitOf(from),
    test(small, large) {
      const test = small.fit && large.fit && estimatorOf(large.fit.plan).nestedTest?.(small.fit, large.fit);
      if (!test || 'reason' in test) return { df: large.rank - small.rank, f: NaN, p: NaN };
      return { df: test.df, f: 'f' in test ? test.f : test.chiSquared, p: test.p };
    },
    figures: ({ rank, fit }) => ({
      rank,
      r2: (fit && estimatorOf(fit.plan).ownScale?.(fit).r2) ?? NaN,
      ...(fit ? criteria(fit) : { aic: NaN, bic: NaN }),
    }),
  };
}
