import {
  type Block,
  type ChartBlock,
  type Phrase,
  sentence,
  type SentenceBlock,
  type TableBlock,
} from '../../../blocks/block';
import type { Axis, Mark } from '../../../blocks/chart';
import { figureColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { aboutBands, remarksOf } from '../../../blocks/remarks';
import { kindName } from '../../../formula/kind';
import { attempt, type Fix, InputError } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import type { Context, Control, Result, Slider } from '../../../results/result';
import { noteOf, responseLabel } from '../../../results/wording';
import { largestSize } from '../vectors';
import type { PenalizedFit, Settings } from '../fit';
import { scaledOf } from '../scaled';
import { lossAt } from '../tuning';
import { penaltyText, slopeLabels } from './summary';

/** More colours than this cannot be told apart. */
const MOST_NAMED_PATHS = 6;
const MOST_PATHS = 80;

export const tuningFix = (label: string, rule: Settings['rule'], { modelId: id }: Context): Fix => ({
  label,
  command: 'setKindSetting',
  args: { id, name: 'rule', value: rule === 'least' ? null : rule, without: ['lambda'] },
});

function penaltyRange({ course: { grid }, lambda }: PenalizedFit): { min: number; max: number } {
  return { min: Math.min(grid[grid.length - 1], lambda), max: Math.max(grid[0], lambda) };
}

const penaltySetting = ({ modelId: id }: Context): Slider['setting'] => ({
  id,
  name: 'lambda',
  without: ['rule'],
});
const shownPenalty = ({ settings, lambda }: PenalizedFit): number =>
  settings.lambda ?? Number(lambda.toPrecision(3));

function controls(fit: PenalizedFit, context: Context): Control[] {
  const { lambda, rule, alpha } = fit.settings;
  const { grid } = fit.course;
  const id = context.modelId;
  const option = (label: string, own: Settings['rule']): Fix & { isChosen: boolean } => ({
    ...tuningFix(label, own, context),
    isChosen: lambda === undefined && rule === own,
  });
  const share: Control = {
    label: 'Lasso share α',
    style: 'slider',
    value: alpha,
    min: 0,
    max: 1,
    step: 0.05,
    setting: { id, name: 'alpha' },
  };
  return [
    {
      label: 'Tuning',
      style: 'segments',
      options: [option('Tuned', 'least'), option('Simpler (1 SE)', 'one_se')],
    },
    {
      label: 'Penalty λ',
      style: 'slider',
      value: shownPenalty(fit),
      min: grid[grid.length - 1],
      max: grid[0],
      step: 0.02,
      isLogged: true,
      setting: penaltySetting(context),
    },
    ...(kindName(fit.plan.formula.kind) === 'elastic' ? [share] : []),
  ];
}

const isLogistic = ({ settings }: PenalizedFit): boolean => settings.family === 'logistic';
const penaltyAxis = (fit: PenalizedFit): Axis => ({ label: 'Penalty λ', log: true, ...penaltyRange(fit) });

/** A line at the penalty. In the window it has a grip, which says its value. */
function withPenalty(chart: ChartBlock, fit: PenalizedFit, context: Context): ChartBlock {
  const label = context.medium === 'window' ? undefined : `λ = ${penaltyText(fit.lambda)}`;
  return {
    ...chart,
    marks: [...chart.marks, { type: 'rule', x: fit.lambda, label }],
    knots: {
      label: `Penalty on the ${chart.title.toLowerCase()}`,
      command: 'setKindSetting',
      args: { ...penaltySetting(context), value: shownPenalty(fit) },
      values: [shownPenalty(fit)],
      ...penaltyRange(fit),
      most: 1,
      areDates: false,
      isSetting: true,
    },
  };
}

/** How much larger the left-out error is at the fit's penalty than at the best, as a share, where the grid covers it. */
export function excessOf({ course, lambda }: PenalizedFit): number {
  const { losses, chosen } = course.tuning();
  return lossAt(course.grid, losses, lambda) / losses[chosen.least] - 1;
}

export const excessText = (excess: number): string =>
  excess < 0.001 ? 'under 0.1%' : `about ${formatCell(excess, 'percent', 3)}`;

function answer(fit: PenalizedFit): SentenceBlock {
  const { course, settings, lambda } = fit;
  const { least } = course.tuning().chosen;
  const best = penaltyText(course.grid[least]);
  const kept = `keeps ${counted(fit.size - 1, 'coefficient')} of ${fit.slopes.length}`;
  if (settings.lambda === undefined && lambda === course.grid[least]) {
    const isLast = least === course.grid.length - 1;
    return sentence(
      'Left-out rows are predicted best at ',
      { strong: `λ = ${best}` },
      `, which ${kept}.`,
      isLast ? ' That is the smallest penalty tried.' : '',
    );
  }
  const excess = excessOf(fit);
  const cost: Phrase[] = Number.isFinite(excess)
    ? [
        ' Its error on left-out rows is ',
        { strong: `${excessText(excess)} above` },
        ` that of the best, λ = ${best}.`,
      ]
    : [` It lies outside the penalties tried, of which λ = ${best} predicts left-out rows best.`];
  const how = settings.lambda === undefined ? ', the largest within one standard error of the best,' : '';
  return sentence({ strong: `λ = ${penaltyText(lambda)}` }, `${how} ${kept}.`, ...cost);
}

const lossLabel = (fit: PenalizedFit): string => (isLogistic(fit) ? 'Mean deviance' : 'Mean squared error');

function tuningChart(fit: PenalizedFit): ChartBlock {
  const { grid: x } = fit.course;
  const { losses, errors, chosen } = fit.course.tuning();
  const lower = losses.map((loss, k) => Math.max(0, loss - errors[k]));
  const upper = losses.map((loss, k) => loss + errors[k]);
  const lowest = Math.min(...lower);
  const point = (series: string, k: number): Mark => ({ type: 'points', series, x: [x[k]], y: [losses[k]] });
  const loss = `${lossLabel(fit)}${isLogistic(fit) ? '' : ` in ${responseLabel(fit)}`} over ${counted(fit.course.folds().count, 'fold')}`;
  return {
    type: 'chart',
    id: 'tuning-curve',
    title: 'Tuning curve',
    width: 'half',
    x: penaltyAxis(fit),
    // The grip needs room below the curve.
    y: {
      label: isLogistic(fit) ? 'Left-out deviance' : 'Left-out MSE',
      min: Math.max(0, lowest - 0.2 * (Math.max(...upper) - lowest)),
    },
    marks: [
      {
        type: 'band',
        muted: true,
        x,
        lower,
        upper,
      },
      { type: 'line', muted: true, x, y: losses },
      point('Tuned', chosen.least),
      point('Simpler (1 SE)', chosen.one_se),
    ],
    note: remarksOf(
      aboutBands(`${loss}, give or take one standard error.`, `${loss}.`),
      'Its lowest point flatters the model: Validate tunes again inside each fold.',
    ),
  };
}

/** Each slope at each penalty of the grid, for one standard deviation of its column. */
function scaledPaths({ course, slopes }: PenalizedFit): Float64Array[] {
  const { spreads } = scaledOf(course.problem.moments);
  const path = course.path();
  return indices(slopes.length).map((j) =>
    Float64Array.from(path, (solution) => solution.slopes[j] * spreads[j]),
  );
}

function pathsChart(fit: PenalizedFit): ChartBlock {
  const labels = slopeLabels(fit);
  const paths = scaledPaths(fit);
  // By area, so that the colours stay put while the penalty is dragged.
  const areas = paths.map((path) => path.reduce((total, value) => total + Math.abs(value), 0));
  const moving = indices(paths.length).filter((j) => largestSize(paths[j]));
  const shown = moving.sort((a, b) => areas[b] - areas[a]).slice(0, MOST_PATHS);
  const line = (j: number): Mark => ({ type: 'line', x: fit.course.grid, y: [...paths[j]] });
  return {
    type: 'chart',
    id: 'coefficient-paths',
    title: 'Coefficient paths',
    width: 'half',
    x: penaltyAxis(fit),
    y: { label: 'Coefficient per SD' },
    marks: [
      { type: 'rule', y: 0 },
      ...shown.slice(MOST_NAMED_PATHS).map((j) => ({ ...line(j), muted: true })),
      ...shown.slice(0, MOST_NAMED_PATHS).map((j) => ({ ...line(j), series: labels[j] })),
    ],
    note: noteOf(
      `A larger penalty pulls the coefficients towards 0${fit.settings.alpha ? ', and drops each where its path meets 0' : ''}.`,
      shown.length > MOST_NAMED_PATHS && `The ${MOST_NAMED_PATHS} largest are named.`,
      moving.length > MOST_PATHS && `Only the ${MOST_PATHS} largest are drawn.`,
    ),
  };
}

function tuningTable(fit: PenalizedFit, { modelId }: Context): TableBlock {
  const { losses, errors } = fit.course.tuning();
  return {
    type: 'table',
    id: 'tuning',
    title: 'Tuning',
    columns: [
      figureColumn('lambda', 'Penalty λ', 'One of the penalties tried.'),
      figureColumn(
        'loss',
        lossLabel(fit),
        'On left-out rows and the model’s own scale, pooled over the folds.',
      ),
      figureColumn('std_error', 'Std. error', 'From how the folds differ.'),
    ],
    rows: fit.course.grid.map((lambda, k) => ({
      model: modelId,
      lambda,
      loss: losses[k],
      std_error: errors[k],
    })),
  };
}

/** A given penalty needs no folds, so the paths are shown even where there can be none. */
function blocks(fit: PenalizedFit, context: Context): Block[] {
  const tuning = attempt(fit.course.tuning);
  const paths = withPenalty(pathsChart(fit), fit, context);
  if (tuning instanceof InputError) return [sentence(`There is no tuning curve. ${tuning.message}`), paths];
  return [answer(fit), withPenalty(tuningChart(fit), fit, context), paths];
}

export const PENALTY: Result<PenalizedFit> = {
  id: 'penalty',
  title: 'Choosing the penalty',
  pane: 'Penalty',
  section: 'usual',
  appliesTo: ({ slopes }) => slopes.length > 0,
  controls,
  blocks,
  tables: { tuning: tuningTable },
};
