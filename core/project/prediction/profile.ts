import type { Fit } from '../../fit/fit';
import { type Predictor, predictorsOf, type PredictorOf, type Setting } from '../../predict/grid';
import { dateText } from '../../table/cell-text';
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

/** One value for each of `predictorsOf(fit)`: the latest of `positions` for it, or else the typical one, rounded to a slider's stop. */
export const profileOf = (fit: Fit, positions: readonly Position[]): Setting[] =>
  predictorsOf(fit).map((predictor) => ({
    name: predictor.name,
    values: [
      positionOf(
        predictor,
        positions.findLast(({ column }) => column === predictor.name),
      ),
    ],
  }));

/** As text that reads back as the same value. */
export function settingText(predictor: Predictor, value: number): string {
  if (predictor.kind === 'factor') return predictor.variable.levels[value];
  return predictor.isDate ? dateText(value) : String(value);
}
