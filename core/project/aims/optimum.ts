import type { Problem, Trial } from '../../infer/optimum/climb';
import { rampsOf, scoreOf } from '../../infer/optimum/desirability';
import type { Factor, Point } from '../../infer/optimum/factors';
import { type Region, regionOf } from '../../infer/optimum/region';
import { bestSetting } from '../../infer/optimum/search';
import { spaceOf } from '../../infer/optimum/space';
import { rowsOf } from '../../model/grid';
import { InputError } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import type { Project } from '../project';
import { type Aimed, aimedResponses, factorsOf, freedomOf, leewayOf, type Response } from './study';

export interface Optimum {
  aimed: Aimed[];
  factors: Factor[];
  region: Region;
  problem: Problem;
  best: Trial;
  /** The goals that `best` fails, by position, each with the nearest that it could come if it were the only one. */
  misses: { goal: number; alone: number }[];
}

/** Rows for one response's model. */
export function rowsAt(
  { fit, inputs }: Response,
  factors: readonly Factor[],
  points: readonly Point[],
): Data {
  const columns = inputs.map((name) => {
    const k = factors.findIndex((factor) => factor.name === name);
    const cells = new Float64Array(points.length);
    for (let i = 0; i < cells.length; i++) cells[i] = points[i][k];
    return { name, cells };
  });
  return rowsOf(fit, columns, points.length);
}

/** Undefined while no response has a goal. Throws an InputError that names what makes the request impossible. */
export function optimumOf(project: Project): Optimum | undefined {
  const aimed = aimedResponses(project);
  if (!aimed.length) return undefined;
  const factors = factorsOf(aimed);
  if (!factors.length) throw new InputError('There is nothing to set: add a predictor to the model.');
  const freedoms = factors.map((factor) => freedomOf(factor, leewayOf(project, factor)));
  const region = remember(regionOf, [factors], () => regionOf(factors));
  const goals = aimed.map(({ goal }) => goal);
  const space = spaceOf(region, freedoms);
  const problemFor = (some: readonly Aimed[]): Problem => ({
    space,
    ramps: rampsOf(some.map(({ goal }) => goal)),
    predict: (points) =>
      some.map((each) => each.fit.predict(rowsAt(each, factors, points), project.backTransform)),
  });
  const problem = problemFor(aimed);
  const found = remember(
    optimumOf,
    [factors, JSON.stringify([goals, freedoms]), project.backTransform],
    () => {
      const best = bestSetting(problem, factors);
      if (!best) return undefined;
      const misses = aimed.flatMap((each, goal) => {
        if (scoreOf(problem.ramps[goal], best.responses[goal]) > 0) return [];
        return [
          { goal, alone: bestSetting(problemFor([each]), factors)?.responses[0] ?? best.responses[goal] },
        ];
      });
      return { best, misses };
    },
  );
  if (!found)
    throw new InputError(
      'The data covers no setting within these locks and bounds: each is in range, but no row is near their combination. Loosen one of them.',
    );
  return { aimed, factors, region, problem, ...found };
}
