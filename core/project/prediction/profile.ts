import type { RobustErrors } from '../../design/spec';
import type { Spelling } from '../../import/settings';
import type { Fit } from '../../model/fit';
import { gridOf, type Predictor, predictorNamed, type Setting } from '../../model/grid';
import { positionOf } from '../../model/positions';
import { unlessRefused } from '../../notice/notice';
import type { Data } from '../../table/data';
import { chosenModels, showing } from '../chosen-models';
import { writeAmount } from '../data/typed-values';
import { errorsOfPredictions } from '../errors';
import type { Model } from '../model';
import type { Project } from '../project';
import { fitOf } from '../results';
import { sourceColumns } from './rows';
import type { Position } from './settings';

export interface Profile {
  model: Model;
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
export function profileOf(project: Project, model: Model, ...moving: (Position | undefined)[]): Profile {
  const fit = fitOf(project, model);
  const predictors = sourceColumns(project.table, fit.plan).map(({ name }) => predictorNamed(fit, name));
  const positions = [...moving, ...project.prediction.profile];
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
  return { model, fit, errors: errorsOfPredictions(project, model), predictors, settings, rowsAlong };
}

const MOST_RESPONSES = 6;

/** Where a profile stands, for a model that takes the column as a number or as categories. */
const positionsOf = ({ predictors, settings }: Profile): Position[] =>
  predictors.map((predictor, k) => {
    const [value] = settings[k].values;
    return predictor.kind === 'factor'
      ? { column: predictor.name, level: predictor.variable.levels[value], value: predictor.stored[value] }
      : { column: predictor.name, level: String(value), value };
  });

/** This model's profile, then at the same settings those of the other responses' chosen models that share a predictor with it. */
export function jointProfiles(project: Project, model: Model, moving?: Position): Profile[] {
  const lead = profileOf(project, model, moving);
  const profiles = [lead];
  for (const other of chosenModels(showing(project, model.id))) {
    if (other === model || profiles.length === MOST_RESPONSES) continue;
    const profile = unlessRefused(() => profileOf(project, other, ...profiles.flatMap(positionsOf), moving));
    if (profile?.predictors.some(({ name }) => lead.predictors.some((own) => own.name === name)))
      profiles.push(profile);
  }
  return profiles;
}

export interface Slider {
  predictor: Predictor;
  value: number;
  text: string;
}

/** Each predictor of any of the profiles once, as the first that has it sees it. */
export function slidersOf(profiles: readonly Profile[], spelling?: Spelling): Slider[] {
  const sliders = new Map<string, Slider>();
  for (const profile of profiles)
    settingTexts(profile, spelling).forEach((text, k) => {
      const predictor = profile.predictors[k];
      if (!sliders.has(predictor.name))
        sliders.set(predictor.name, { predictor, text, value: profile.settings[k].values[0] });
    });
  return [...sliders.values()];
}

/** Each setting as text that reads back as the same value. */
export const settingTexts = ({ predictors, settings }: Profile, spelling: Spelling = {}): string[] =>
  predictors.map((predictor, k) => {
    const [value] = settings[k].values;
    if (predictor.kind === 'factor') return predictor.variable.levels[value];
    return writeAmount(predictor.isDate ? 'date' : 'numeric', value, spelling);
  });
