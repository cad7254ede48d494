import type { RobustErrors } from '../../design/spec';
import type { Spelling } from '../../import/settings';
import type { Fit } from '../../model/fit';
import { gridOf, type Predictor, predictorNamed, type Setting } from '../../model/grid';
import { positionOf } from '../../model/positions';
import type { Data } from '../../table/data';
import { writeAmount } from '../data/typed-values';
import { errorsOfPredictions } from '../errors';
import type { Model } from '../model';
import type { Project } from '../project';
import { fitOf } from '../results';
import { sourceColumns } from './rows';
import type { Position } from './settings';

export interface Profile {
  fit: Fit;
  errors?: RobustErrors;
  /** What the sliders move. A computed column follows its inputs, so that x and its square cannot part. */
  predictors: Predictor[];
  /** One value for each. */
  settings: Setting[];
  /** Rows at the settings, or with one predictor taking each of some values. */
  rowsAlong(varied?: Setting): Data;
}

/** Each predictor is where `moving` or the project puts it, or else at its typical value, rounded to a slider's stop. */
export function profileOf(project: Project, model: Model, moving?: Position): Profile {
  const fit = fitOf(project, model);
  const predictors = sourceColumns(project.table, fit.plan).map(({ name }) => predictorNamed(fit, name));
  const positions = [moving, ...project.prediction.profile];
  const settings = predictors.map((predictor) => ({
    name: predictor.name,
    values: [
      positionOf(
        predictor,
        positions.find((position) => position?.column === predictor.name),
      ),
    ],
  }));
  const rowsAlong = (varied?: Setting): Data =>
    gridOf(
      fit,
      settings.map((setting) => (setting.name === varied?.name ? varied : setting)),
      predictors,
    );
  return { fit, errors: errorsOfPredictions(project, model), predictors, settings, rowsAlong };
}

/** Each setting as text that reads back as the same value. */
export const settingTexts = ({ predictors, settings }: Profile, spelling: Spelling = {}): string[] =>
  predictors.map((predictor, k) => {
    const [value] = settings[k].values;
    if (predictor.kind === 'factor') return predictor.variable.levels[value];
    return writeAmount(predictor.isDate ? 'date' : 'numeric', value, spelling);
  });
