import type { Predictor, PredictorOf } from './grid';

/** A round step that gives a slider from 100 to 1,000 stops, and whole days for dates that span weeks. */
export function stepOf({ min, max, isDate }: PredictorOf<'number'>): number {
  const step = Number(`1e${Math.floor(Math.log10(max - min || 1)) - 2}`);
  return isDate && max - min > 10 ? Math.max(1, step) : step;
}

/** Where it was put, or else its typical value, rounded to a slider's stop. */
export function positionOf(
  predictor: Predictor,
  position: { value?: number; level?: string } | undefined,
): number {
  if (predictor.kind === 'factor') {
    const place = position?.level === undefined ? -1 : predictor.variable.levels.indexOf(position.level);
    return place < 0 ? predictor.typical : place;
  }
  const step = stepOf(predictor);
  const rounded = Number((Math.round(predictor.typical / step) * step).toPrecision(15));
  return position?.value ?? Math.min(predictor.max, Math.max(predictor.min, rounded));
}
