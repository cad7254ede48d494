import type { Spelling } from '../../import/settings';
import type { Fit } from '../../model/fit';
import { gridOf, type Predictor, type PredictorOf, predictorsOf, type Setting } from '../../model/grid';
import { createMemo } from '../../runtime/memo';
import type { Data } from '../../table/data';
import type { Table } from '../../table/table';
import { withComputed } from '../data/reload';
import { writeAmount } from '../data/typed-values';
import type { Model } from '../model';
import type { Project } from '../project';
import { predictingFit } from './predictions';
import { sourceColumns } from './rows';
import type { Position } from './settings';

/** A round step that gives a slider from 100 to 1,000 stops, and whole days for dates that span weeks. */
export function stepOf({ min, max, isDate }: PredictorOf<'number'>): number {
  const step = Number(`1e${Math.floor(Math.log10(max - min || 1)) - 2}`);
  return isDate && max - min > 10 ? Math.max(1, step) : step;
}

function positionOf(predictor: Predictor, position: Position | undefined): number {
  if (predictor.kind === 'factor') {
    const place = position?.level === undefined ? -1 : predictor.variable.levels.indexOf(position.level);
    return place < 0 ? predictor.typical : place;
  }
  const step = stepOf(predictor);
  const rounded = Number((Math.round(predictor.typical / step) * step).toPrecision(15));
  return position?.value ?? Math.min(predictor.max, Math.max(predictor.min, rounded));
}

export interface Profile {
  fit: Fit;
  /** What the sliders move. A computed column follows its inputs, so that x and its square cannot part. */
  predictors: Predictor[];
  /** One value for each. */
  settings: Setting[];
  /** Rows at the settings, or with one predictor taking each of some values. */
  rowsAlong(varied?: Setting): Data;
}

const overSources = createMemo<Fit>(8);

/** The same fit, as though the model had been written in the columns that were not computed. */
function inSources(fit: Fit, data: Table): Fit {
  const columns = sourceColumns(data, fit.plan);
  if (
    columns.length === fit.plan.predictors.length &&
    columns.every((column) => fit.table.columns.includes(column))
  )
    return fit;
  return overSources([fit, ...columns], () => ({
    ...fit,
    table: { ...fit.table, columns },
    plan: { ...fit.plan, predictors: columns.map(({ name }) => name) },
  }));
}

/** Each predictor is where `moving` or the project puts it, or else at its typical value, rounded to a slider's stop. */
export function profileOf(project: Project, model: Model, moving?: Position): Profile {
  const fit = predictingFit(project, model);
  const source = inSources(fit, project.table);
  const predictors = predictorsOf(source);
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
  const rowsAlong = (varied?: Setting): Data => {
    const grid = gridOf(
      source,
      settings.map((setting) => (setting.name === varied?.name ? varied : setting)),
    );
    return source === fit ? grid : { ...grid, table: withComputed(grid.table, project.table) };
  };
  return { fit, predictors, settings, rowsAlong };
}

/** Each setting as text that reads back as the same value. */
export const settingTexts = ({ predictors, settings }: Profile, spelling: Spelling = {}): string[] =>
  predictors.map((predictor, k) => {
    const [value] = settings[k].values;
    if (predictor.kind === 'factor') return predictor.variable.levels[value];
    return writeAmount(predictor.isDate ? 'date' : 'numeric', value, spelling);
  });
