import { factorSource } from '../design/factor';
import type { Plan } from '../design/plan';
import { estimatorOf } from '../estimators/fit-model';
import { leastSquares } from '../estimators/least-squares/estimator';
import { InputError } from '../notice/notice';
import { choosesTerms, STAGE_KINDS, type Stage, type StageKind, stageName } from './settings';

/** The searches that can start from a model. Least squares has them all, and a kind with tests of nested models has stepwise. */
export function searchesFor(plan: Plan): readonly StageKind[] {
  const estimator = estimatorOf(plan);
  if (estimator === leastSquares)
    return STAGE_KINDS.filter(
      (kind) => choosesTerms(kind) || !(plan.offset ?? factorSource(plan.formula.response, plan.table)),
    );
  return estimator.nestedTest ? ['stepwise'] : [];
}

export function checkSearch(plan: Plan, stage: Stage): void {
  const offered = searchesFor(plan);
  if (stage.kind === 'best' || offered.includes(stage.kind)) return;
  const estimator = estimatorOf(plan);
  if (estimator === leastSquares)
    throw new InputError(
      plan.offset
        ? 'This search changes the scale of the response, which the model’s offset is on. Remove the offset first.'
        : `${stageName(stage)} changes the scale of the response, and categories have none.`,
    );
  throw new InputError(
    `${stageName(stage)} is for least-squares models, and not offered for the kind “${estimator.label}”.${offered.length ? ' Search stepwise instead.' : ''}`,
  );
}
