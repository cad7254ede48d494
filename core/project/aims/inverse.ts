import { intervalsFor } from '../../infer/intervals';
import { type Inverse, invert } from '../../infer/inverse';
import { covarianceFor } from '../../model/fit';
import type { PredictorOf } from '../../model/grid';
import { InputError } from '../../notice/notice';
import { meanLabel } from '../../results/response-wording';
import { responseOf } from '../chosen-models';
import type { Model } from '../model';
import type { Profile } from '../prediction/profile';
import type { Project } from '../project';
import type { Aims } from './settings';
import { limitText } from './study';

export function inverseAsked(project: Project, model: Model): Aims['inverses'][number] | undefined {
  const { inverses } = project.aims;
  return inverses.find(({ response }) => response === responseOf(project, model)?.key);
}

export const solvable = ({ predictors }: Profile): PredictorOf<'number'>[] =>
  predictors.filter((each): each is PredictorOf<'number'> => each.kind === 'number' && each.min < each.max);

/** Without a column, the first that can be solved for. */
export function solvedFor(profile: Profile, column?: string): PredictorOf<'number'> {
  const numbers = solvable(profile);
  const found = numbers.find(({ name }) => name === (column ?? name));
  if (found) return found;
  throw new InputError(
    numbers.length
      ? `${column} is not a numeric predictor of this model. Choose another to solve for.`
      : 'Inverse prediction solves for a numeric predictor, and this model has none.',
  );
}

/** With the other predictors where the profile has them. */
export function inverseOf(
  project: Project,
  profile: Profile,
  predictor: PredictorOf<'number'>,
  wanted: number,
): Inverse {
  const { fit, errors } = profile;
  const [least, most] = [-Infinity, Infinity].map((z) => fit.link.inverse(z * fit.link.direction));
  if (wanted <= least || wanted >= most) {
    const ends = [
      least > -Infinity && `above ${limitText(least)}`,
      most < Infinity && `below ${limitText(most)}`,
    ];
    throw new InputError(
      `In this model ${meanLabel(fit)} is always ${ends.filter(Boolean).join(' and ')}, so it cannot be ${limitText(wanted)}.`,
    );
  }
  const covariance = covarianceFor(fit, errors);
  return invert(
    (values) =>
      intervalsFor(fit, profile.rowsAlong({ name: predictor.name, values }), project.confidence, covariance),
    predictor,
    wanted,
  );
}
