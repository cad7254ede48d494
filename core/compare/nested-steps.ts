import type { RobustErrors } from '../design/spec';
import type { NestedTest } from '../estimators/comparing';
import { estimatorOf } from '../estimators/fit-model';
import { type Criteria, criteria, criteriaOnY } from '../model/likelihood';
import { haveSameScale } from '../model/same-scale';
import { checkpoint } from '../runtime/host';
import type { Entry } from './leaderboard';
import { mixesMeasures } from './measures';

type ErrorsOf<Model> = (model: Model) => RobustErrors | undefined;

export interface Step<Model> {
  reduced: Entry<Model>;
  full: Entry<Model>;
  errors?: RobustErrors;
  /** The test, the kind's own reason for having none, or what stands in the way of asking it. */
  result: NestedTest | { reason: string } | { obstacle: 'kinds-differ' | 'kind-has-none' };
}

export type TestedStep<Model> = Step<Model> & { result: NestedTest };

export const isTested = <Model>(step: Step<Model>): step is TestedStep<Model> => 'df' in step.result;

function stepBetween<Model>(a: Entry<Model>, b: Entry<Model>, errorsOf: ErrorsOf<Model>): Step<Model> {
  checkpoint();
  const [reduced, full] = a.fit.size <= b.fit.size ? [a, b] : [b, a];
  const errors = errorsOf(full.model) ?? errorsOf(reduced.model);
  if (estimatorOf(full.fit.plan) !== estimatorOf(reduced.fit.plan))
    return { reduced, full, result: { obstacle: 'kinds-differ' } };
  const result = estimatorOf(full.fit.plan).nestedTest?.(reduced.fit, full.fit, errors) ?? {
    obstacle: 'kind-has-none' as const,
  };
  return { reduced, full, errors, result };
}

/** Each model against the one before it. */
export const neighbourSteps = <Model>(
  entries: readonly Entry<Model>[],
  errorsOf: ErrorsOf<Model>,
): Step<Model>[] => entries.slice(1).map((entry, k) => stepBetween(entries[k], entry, errorsOf));

/** Each model against its neighbour below, and failing that against the nearest one that is nested in it. */
export function climb<Model>(chosen: readonly Entry<Model>[], errorsOf: ErrorsOf<Model>): Step<Model>[] {
  return neighbourSteps(chosen, errorsOf).flatMap((nearest, k) => {
    for (let below = k - 1; below >= 0 && !isTested(nearest); below--) {
      const further = stepBetween(chosen[below], chosen[k + 1], errorsOf);
      if (isTested(further)) return [nearest, further];
    }
    return [nearest];
  });
}

interface LadderCriteria {
  /** If not, the criteria are on y's own scale. */
  isOneScale: boolean;
  scores: Criteria[];
  /** The place of the model that each prefers, or −1. Likelihoods of different measures prefer none. */
  lowest: Record<'aic' | 'bic', number>;
}

export function ladderCriteria<Model>(chosen: readonly Entry<Model>[]): LadderCriteria {
  const isOneScale = chosen.every(({ fit }) => haveSameScale(fit, chosen[0].fit));
  const scores = chosen.map(({ fit }) => (isOneScale ? criteria(fit) : criteriaOnY(fit)));
  const lowest = (key: 'aic' | 'bic'): number =>
    mixesMeasures(chosen)
      ? -1
      : scores.reduce((best, own, k) => (own[key] < (scores[best]?.[key] ?? Infinity) ? k : best), -1);
  return { isOneScale, scores, lowest: { aic: lowest('aic'), bic: lowest('bic') } };
}
