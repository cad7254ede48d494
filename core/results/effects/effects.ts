import { type Block, type ChartBlock, sentence } from '../../blocks/block';
import { isInterval } from '../../blocks/chart';
import { withIntervals } from '../../blocks/estimates';
import { percentText } from '../../blocks/format';
import { curveMarks } from '../../blocks/marks/curves';
import { aboutBands, remarksOf } from '../../blocks/remarks';
import { hasSpline } from '../../design/bases/bases';
import { inputsIn } from '../../design/inputs';
import { placesAlong } from '../../infer/bends';
import { type Estimate, estimateCombinations } from '../../infer/estimates';
import { adjustedRows, averageRow, isAveraged, referenceGrid } from '../../infer/reference-grid';
import { curveOf } from '../../infer/response-scale';
import { covarianceFor, type Fit } from '../../model/fit';
import { type Predictor, predictorNamed } from '../../model/grid';
import { counted, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { averageGroupNote } from '../absorbed';
import { pairControls } from '../controls';
import {
  adjustmentNote,
  axisOf,
  exposureNote,
  halved,
  limitsAround,
  MOST_CATEGORIES,
  MOST_HELD,
  MOST_SERIES,
  separatedNote,
} from '../fit-charts';
import { withCaveats } from '../fit-notices';
import { centreName, inResponseUnit, isLinked, meanLabel } from '../response-wording';
import { type Context, pageOf, type Result } from '../result';
import { curveChart, interactionChart } from '../summary/fitting-chart';
import { errorsNote, followersNote } from '../wording';

const EFFECTS_PER_PAGE = 12;

const effectValues = (fit: Fit, predictor: Predictor): number[] =>
  predictor.kind === 'factor'
    ? indices(predictor.stored.length)
    : placesAlong(fit, predictor.name, predictor, hasSpline(fit.plan) ? 121 : 41);

function effectChart(
  fit: Fit,
  predictor: Predictor,
  estimates: Estimate[],
): { chart: ChartBlock; reach: number[] } {
  const x = effectValues(fit, predictor);
  const { y, lower, upper } = curveOf(fit.link, estimates);
  const marks = curveMarks(predictor.kind, x, y, lower, upper);
  const note = y.every(Number.isNaN) ? 'The rows cannot estimate this effect.' : undefined;
  const { name, label } = predictor;
  return {
    chart: {
      type: 'chart',
      id: 'effect',
      about: { columns: [name] },
      title: `Effect plot: ${label}`,
      x: axisOf(predictor),
      y: { label: inResponseUnit(fit) },
      marks,
      note,
      held: adjustmentNote(fit, [predictor], MOST_HELD),
    },
    reach: [...y, ...lower, ...upper],
  };
}

function othersText(fit: Fit): string {
  const averaged = [...referenceGrid(fit).values()].map(isAveraged);
  if (!averaged.includes(true)) return 'The others are at their means.';
  if (!averaged.includes(false)) return 'The others are averaged equally over their levels.';
  return 'Other factors and two-valued numbers are averaged equally over their levels, and other numbers are at their means.';
}

/** A plot for each predictor on one page of them, all on the same vertical scale. */
export function effectBlocks(fit: Fit, context: Context): Block[] {
  const names = fit.plan.inputs;
  if (!names.length) return [];
  const predictors = pageOf(names, EFFECTS_PER_PAGE, context.from).map((name) => predictorNamed(fit, name));
  const crowded = predictors.filter((each) => each.kind === 'factor' && each.stored.length > MOST_CATEGORIES);
  const drawn = predictors.filter((each) => !crowded.includes(each));
  const rows = drawn.map((each) => adjustedRows(fit, { name: each.name, values: effectValues(fit, each) }));
  const covariance = covarianceFor(fit, context.standardErrors);
  const estimates = estimateCombinations(fit, rows.flat(), context.confidence, covariance, averageRow(fit));
  const intervals = withIntervals(estimates, context.confidence);
  const plots = drawn.map((each, k) => effectChart(fit, each, estimates.splice(0, rows[k].length)));
  const range = limitsAround(plots.flatMap(({ reach }) => reach));
  const width = plots.length === 1 ? undefined : plots.length <= 4 && plots.length !== 3 ? 'half' : 'third';
  const fitted = `The fitted ${fit.encoding.outcome ? meanLabel(fit) : `${centreName(fit)} of ${meanLabel(fit)}`}`;
  const remarks = [
    `${fitted} as one predictor changes.`,
    intervals && `Any bands and bars are ${percentText(context.confidence)} intervals.`,
    names.length > 1 && othersText(fit),
    names.length > 1 && separatedNote(fit),
    names.length > 1 && exposureNote(fit),
    names.length > 1 && isLinked(fit) && `Averages are taken on the scale of ${fit.link.label}.`,
    followersNote(fit),
    interactingPairs(fit).length > 0 && 'The model has interactions, which only the interaction plots show.',
    averageGroupNote(fit),
    errorsNote(context),
    crowded.length > 0 &&
      `${listText(crowded.map(({ label }) => label))}: too many levels to plot; see the adjusted means.`,
    names.length > predictors.length &&
      `These are ${predictors.length} of ${counted(names.length, 'predictor')}.`,
  ];
  return [
    sentence(remarks.filter(Boolean).join(' ')),
    ...plots.map(({ chart }): ChartBlock => ({
      ...chart,
      y: { ...chart.y, ...range },
      width,
      noteAlone: remarksOf(
        aboutBands(`${fitted}${chart.marks.some(isInterval) ? intervals : ''}.`, `${fitted}.`),
        chart.held,
        errorsNote(context),
      ),
    })),
  ];
}

const interactingPairs = ({ encoding, plan }: Fit): string[][] =>
  encoding.terms.map(({ term }) => inputsIn(plan, ...term)).filter((names) => names.length > 1);

/** Two of `offered`: those `asked` for as far as possible, and then ones that interact. */
export function chosenPair(fit: Fit, offered: readonly string[], asked: readonly string[]): string[] {
  const usable = asked.filter((name) => offered.includes(name));
  const interacting = interactingPairs(fit).filter((names) => names.every((name) => offered.includes(name)));
  const suited = interacting.find((names) => usable.every((name) => names.includes(name))) ?? [];
  return [...new Set([...usable, ...suited, ...offered])].slice(0, 2);
}

/** The two predictors both ways round, as far as each way can be drawn. */
export function interactionBlocks(fit: Fit, context: Context): Block[] {
  const names = chosenPair(fit, fit.plan.inputs, context.choices.interactionColumns);
  if (names.length < 2) return [];
  const [a, b] = names.map((name) => predictorNamed(fit, name));
  const charts = [
    [a, b],
    [b, a],
  ].flatMap(([along, by]) => {
    if (by.kind === 'factor' && by.stored.length > MOST_SERIES) return [];
    if (along.kind === 'number') return [curveChart(fit, context, along, by)];
    return along.stored.length <= MOST_CATEGORIES ? [interactionChart(fit, context, along, by)] : [];
  });
  const interact = interactingPairs(fit).some((others) => names.every((name) => others.includes(name)));
  const remarks = [
    !interact &&
      `The model has no interaction of ${listText(names)}, so on its own scale the lines are parallel by design.`,
    charts.length < 2 &&
      `A plot has room for ${MOST_SERIES} lines and ${MOST_CATEGORIES} levels along its axis.`,
  ].filter(Boolean);
  return [
    ...(remarks.length ? [sentence(remarks.join(' '))] : []),
    ...(charts.length > 1 ? charts.map(halved) : charts),
  ];
}

export const EFFECT_PLOTS: Result = {
  id: 'effects',
  title: 'Effect plots',
  pane: 'Effects',
  view: 'Effect plots',
  section: 'optional',
  appliesTo: ({ plan }) => plan.inputs.length > 0,
  pages: ({ plan }) => ({ names: plan.inputs, size: EFFECTS_PER_PAGE }),
  blocks: withCaveats(effectBlocks),
};

export const INTERACTION_PLOTS: Result = {
  id: 'interactions',
  title: 'Interaction plots',
  pane: 'Effects',
  view: 'Interactions',
  section: 'optional',
  appliesTo: ({ plan }) => plan.inputs.length > 1,
  controls(fit, { choices }) {
    const { inputs } = fit.plan;
    return pairControls(
      'interactionColumns',
      ['First', 'Second'],
      inputs,
      chosenPair(fit, inputs, choices.interactionColumns),
    );
  },
  blocks: withCaveats(interactionBlocks),
};
