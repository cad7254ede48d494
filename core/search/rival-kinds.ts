import { factorSource } from '../design/factor';
import type { Plan } from '../design/plan';
import { ESTIMATORS } from '../estimators/registry';
import { kindName, PLAIN_KIND } from '../formula/kind';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { extentOf } from '../table/table';

const COUNTS = ['poisson', 'negbin'];
const BINOMIALS = ['logistic', 'probit'];

/** Whole numbers that all lie above this are taken for rounded amounts, such as prices. */
const MOST_LEAST_COUNT = 20;

/** `rows` are usable ones. A least-squares offset or weight would mean something else to a model of counts. */
function forLeastSquares({ offset, spec, formula }: Plan, { table, rows }: Data): string[] {
  if (offset) return [];
  if (factorSource(formula.response, table)) return ['logistic'];
  const { min, max } = extentOf(evaluate(formula.response, table, rows));
  if (min === 0 && max === 1) return spec.weights === undefined ? ['logistic'] : [];
  return ['gamma', ...(min <= MOST_LEAST_COUNT && spec.weights === undefined ? COUNTS : [])];
}

/** The kinds worth trying beside a model of an untransformed response, its own among them. Not all need suit it. */
export function rivalKinds(plan: Plan, data: Data): string[] {
  const own = kindName(plan.formula.kind);
  if (own === PLAIN_KIND) return [own, ...forLeastSquares(plan, data)];
  if (own === 'gamma') return plan.offset ? [own] : [PLAIN_KIND, own];
  return [COUNTS, BINOMIALS].find((kinds) => kinds.includes(own)) ?? [own];
}

/** Whether the kind's own link takes the place of a logarithm of the response. */
export const hasLink = (name: string): boolean =>
  ESTIMATORS.some((kind) => kind.name === name && kind.hasLink);
