import type { ChartBlock } from '../../blocks/block';
import type { Mark } from '../../blocks/chart';
import { percentText } from '../../blocks/format';
import { aboutBands, remarksOf } from '../../blocks/remarks';
import type { Outcome } from '../../design/outcome';
import { calibrationBins, rocCurve, shareInterval } from '../../model/outcome-curves';
import type { Outcomes } from '../../model/outcomes';

/** One model's predictions. Several need names. */
export interface Curve {
  outcomes: Outcomes;
  series?: string;
}

const diagonal = (top: number): Mark => ({ type: 'line', x: [0, top], y: [0, top], muted: true });

export function rocChart(curves: readonly Curve[], marks: readonly Mark[] = []): ChartBlock {
  const lines = curves.map(({ outcomes, series }): Mark => {
    const { falseRates, trueRates } = rocCurve(outcomes);
    return { type: 'line', series, x: falseRates.toReversed(), y: trueRates.toReversed() };
  });
  return {
    type: 'chart',
    id: 'roc',
    title: 'ROC curve',
    width: 'half',
    x: { label: 'False alarms', remark: '1 − specificity', min: 0, max: 1 },
    y: { label: 'Events found', remark: 'sensitivity', min: 0, max: 1 },
    marks: [diagonal(1), ...lines, ...marks],
    note: 'Each point of a curve is one threshold. Nearer the top left is better, and the diagonal is guessing.',
  };
}

/** With a `confidence`, each share gets its interval. */
export function calibrationChart(
  curves: readonly Curve[],
  { event }: Outcome,
  confidence?: number,
): ChartBlock {
  const marks = curves.flatMap(({ outcomes, series }): Mark[] => {
    const bins = calibrationBins(outcomes);
    const x = bins.map(({ predicted }) => predicted);
    const line: Mark = { type: 'line', series, x, y: bins.map(({ observed }) => observed), dots: true };
    if (!confidence) return [line];
    const ends = bins.map((bin) => shareInterval(bin, confidence));
    const y1 = ends.map(({ lower }) => lower);
    return [
      { type: 'segments', isInterval: true, series, x1: x, x2: x, y1, y2: ends.map(({ upper }) => upper) },
      line,
    ];
  });
  // A rare event's bins would otherwise huddle in one corner.
  const top = Math.min(
    1,
    Math.max(...marks.flatMap((mark) => (mark.type === 'line' ? [...mark.x, ...mark.y] : []))),
  );
  return {
    type: 'chart',
    id: 'calibration',
    title: 'Calibration',
    width: 'half',
    x: { label: `Predicted probability of “${event}”` },
    y: { label: `Observed share of “${event}”` },
    marks: [diagonal(top), ...marks],
    note: remarksOf(
      'Rows are grouped by their prediction. On the diagonal, things happen as often as predicted.',
      confidence && aboutBands(`Bars are ${percentText(confidence)} intervals.`),
    ),
  };
}
