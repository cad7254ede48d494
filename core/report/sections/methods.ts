import { version } from '../../../package.json';
import { type Block, sentence } from '../../blocks/block';
import { textColumn } from '../../blocks/columns';
import { percentText } from '../../blocks/format';
import type { Board } from '../../compare/leaderboard';
import { departureOf } from '../../compare/shortfalls';
import { factorsOf } from '../../design/encoding';
import { estimatorOf } from '../../estimators/fit-model';
import { predictsMedian } from '../../model/back-transform';
import type { Fit } from '../../model/fit';
import type { BackTransform } from '../../model/method';
import { standInsOf } from '../../model/stand-ins';
import { attempt, InputError } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { errorsOfModel } from '../../project/errors';
import type { Model } from '../../project/model';
import { modelName } from '../../project/model-name';
import type { Project } from '../../project/project';
import { leaderboard } from '../../project/results';
import { foldsOf } from '../../project/validation/folds';
import { errorsPhrase } from '../../results/errors';
import { foldsText } from './validation/folds';
import { ruleText } from './validation/hold-out-record';

const BACK_TRANSFORM_TEXT: Record<BackTransform, string> = {
  forecast:
    'as exp(m + v/2) from a logarithm and m² + v from a square root, where v = s²(1 + h), s² is the residual variance and h is the row’s leverage',
  normal:
    'as exp(m + s²/2) from a logarithm and m² + s² from a square root, where s² is the residual variance',
  smearing: 'by Duan’s smearing: the mean of the inverse transform of m plus each residual',
  naive: 'by the plain inverse, which estimates a median',
};

const OPTIMUM_TEXT =
  'Each goal has Derringer and Suich’s desirability, which rises in a straight line from 0 at its limit to 1 at its ideal. Their weighted geometric mean is maximized within each factor’s range and, except in a two-level design, within the Mahalanobis distance of the furthest row.';

const paragraph = (lead: string, ...texts: (string | false)[]): Block =>
  sentence({ strong: `${lead}. ` }, texts.filter(Boolean).join(' '));

const distinct = (texts: readonly (string | undefined)[]): string[] => [
  ...new Set(texts.filter((text) => text !== undefined)),
];

function fitting(project: Project, models: readonly Model[], fits: readonly Fit[]): Block {
  const factors = fits.flatMap(({ encoding }) => factorsOf(encoding));
  const kinds = [...new Map(fits.map((fit) => [estimatorOf(fit.plan), estimatorOf(fit.plan)]))];
  const weights = distinct(
    fits.flatMap(({ plan }) => (estimatorOf(plan).takesTrials ? [] : [plan.spec.weights])),
  );
  const robust = distinct(models.flatMap((model) => errorsOfModel(project, model) ?? []).map(errorsPhrase));
  const standIns = fits.flatMap(standInsOf);
  const searches = distinct(models.map(({ foundBy }) => foundBy));
  return paragraph(
    'Fitting',
    ...distinct(
      kinds.map(([{ label }, offers]) => offers.methods?.(kinds.length > 1) ?? `Kind of model: ${label}.`),
    ),
    `Intervals are at the ${percentText(project.confidence)} level, and tests of coefficients are two-sided.`,
    factors.some(({ coding }) => coding === 'treatment') &&
      'An indicator’s coefficient is a difference from its factor’s reference level.',
    factors.some(({ coding }) => coding === 'effect') &&
      'An effect-coded factor’s coefficients are differences from the mean of its levels.',
    standIns.some(({ kind }) => kind !== 'rare') &&
      'fill() gives a number’s gaps its mean, and a factor’s a level of their own.',
    standIns.some(({ kind }) => kind === 'rare') &&
      'lump() makes one level of a factor’s rare and unseen ones.',
    standIns.length > 0 && 'Validation learns these stand-ins from the fitting rows of each fold.',
    weights.length > 0 && `Weighted models take ${listText(weights)} as precisions.`,
    robust.length > 0 && `Where a table says so, standard errors are ${robust.join(', or ')}.`,
    searches.length > 0 &&
      `A model found by a search (${listText(searches)}) has optimistic p-values and intervals.`,
  );
}

function comparing({ backTransform }: Project, fits: readonly Fit[]): Block {
  const transformed = fits.filter(({ encoding }) => encoding.scale.power !== 1);
  const isOverruled = (fit: Fit): boolean => departureOf(fit, backTransform, false) === 'normal-only';
  const isSmeared = (fit: Fit): boolean => departureOf(fit, backTransform, false) === 'smearing-only';
  const hasMedians = backTransform !== 'naive' && fits.some((fit) => predictsMedian(fit, backTransform));
  return paragraph(
    'Comparison',
    'Models of one response are compared on the rows that all of them can use, and on the response’s own scale.',
    'Comparable R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², which can be negative.',
    transformed.some((fit) => !isOverruled(fit) && !isSmeared(fit)) &&
      `A fitted value m of a transformed response is brought back ${BACK_TRANSFORM_TEXT[backTransform]}.`,
    transformed.some(isOverruled) &&
      `In a model with groups, a fitted value m is brought back ${BACK_TRANSFORM_TEXT.normal}.`,
    transformed.some(isSmeared) &&
      `In a robust or penalized fit, a fitted value m is brought back ${BACK_TRANSFORM_TEXT.smearing}.`,
    fits.some(({ trials }) => trials) && 'The rows of a share count by their trials.',
    fits.some(({ encoding }) => encoding.outcome) &&
      'A yes/no response counts as 1 and 0. AUC counts a tie as a half, and log loss is the mean of −log of the probability given to what happened. Cross-validation pools its predictions for both.',
    hasMedians && 'Other powers use the plain inverse, which estimates a median.',
    transformed.length > 0 &&
      'AIC on y is the model’s AIC minus 2 Σ log|dz/dy|, where z is the transformed response.',
  );
}

function validating(project: Project, board: Board<Model>): Block {
  const folds = attempt(() => foldsOf(project, board));
  const { holdOut, newData, groupColumn } = project.validation;
  return paragraph(
    'Validation',
    'The jackknife predicts each row from a fit to all the others. PRESS is the sum of those squared errors, and jackknife R² = 1 − PRESS / Σ(y − ȳ)².',
    !(folds instanceof InputError) &&
      `Cross-validation uses ${foldsText(project, folds)}, the same for every model. Its R² pools the folds, each against the mean of the ${folds.forward ? 'earlier' : 'other'} rows.`,
    `The verdict goes to the least squared error on left-out rows. Its standard errors are of the differences between two models, ${groupColumn === undefined ? 'row by row' : 'group by group'}.`,
    holdOut !== undefined && `The hold-out’s rows are ${ruleText(holdOut.rule)}.`,
    Boolean(holdOut?.opened ?? newData) && 'Prediction R² is measured against the mean of the fitting rows.',
  );
}

/** The key to the names and handles in the rest of the report. */
function formulasTable({ models }: Project): Block[] {
  const rows = models.map((model) => ({ name: modelName(models, model), formula: model.spec.formula }));
  const columns = [textColumn('name', 'Model'), textColumn('formula', 'Formula')];
  return rows.length ? [{ type: 'table', id: 'formulas', title: 'Formulas', columns, rows }] : [];
}

/** The definitions, settings and seeds that a reader needs in order to repeat the analysis. */
export function methodsBlocks(project: Project): Block[] {
  const { boards } = leaderboard(project);
  const entries = boards.flatMap((board) => board.entries);
  const [models, fits] = [entries.map(({ model }) => model), entries.map(({ fit }) => fit)];
  const { credit } = project.report;
  return [
    ...(fits.length
      ? [fitting(project, models, fits), comparing(project, fits), validating(project, boards[0])]
      : []),
    ...(project.aims.goals?.length ? [paragraph('Best settings', OPTIMUM_TEXT)] : []),
    ...(credit ? [paragraph('Source of the data', `${credit}.`)] : []),
    paragraph('Software', `Fitbench ${version}.`),
    ...formulasTable(project),
  ];
}
