import type { Cell, TableColumn } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { percentText } from '../../../blocks/format';
import { whereLabel } from '../../../formula/subset';
import type { Extrapolation, NewRows } from '../../../infer/new-rows';
import { correctsToMean, predictsMedian } from '../../../model/back-transform';
import type { Fit } from '../../../model/fit';
import { absorbedColumns } from '../../../model/groups';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText, rowsText } from '../../../notice/phrases';
import { errorsOfModel, errorsOfPredictions } from '../../../project/errors';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import { errorsPhrase } from '../../../results/errors';
import { causeText, gapsText, reasonsText } from '../../../results/gaps';
import {
  centreName,
  eventLabel,
  exposureName,
  inResponseUnit,
  isLinked,
} from '../../../results/response-wording';
import { standInFixes, standInText } from '../../../results/stand-ins';
import { noteOf, responseLabel } from '../../../results/wording';
import { sharedCodes } from '../../../runtime/shared';
import { dateText } from '../../../table/cell-text';
import { rowSet, type RowSet, subtractRows } from '../../../table/rows';
import type { FactorColumn } from '../../../table/table';

/** What follows "predicted". A straight line's values are no probabilities. */
export function predictedLabel(fit: Fit): string {
  const { outcome, scale } = fit.encoding;
  if (!outcome) return scale.label;
  return isLinked(fit) ? `probability of ${eventLabel(fit)}` : `share with ${eventLabel(fit)}`;
}

export const predictedHeading = (fit: Fit): string => `Predicted ${inResponseUnit(fit)}`;

/** Each kind has the intervals that it can give. */
export function figureColumns(fit: Fit, { confidence, backTransform }: Project): TableColumn[] {
  const { outcome, scale } = fit.encoding;
  const { label } = scale;
  const level = percentText(confidence);
  const centre = outcome && isLinked(fit) ? 'probability' : centreName(fit);
  const prediction = figureColumn(
    'prediction',
    predictedHeading(fit),
    `The model’s estimate of ${outcome ? `the ${predictedLabel(fit)}` : `${label}, in its own units`}.`,
  );
  const ofRow: TableColumn = {
    key: 'lower',
    to: 'upper',
    label: `${level} prediction interval`,
    format: 'number',
    help: `Intervals made this way hold one new row’s ${label} ${level} of the time.`,
  };
  const median = figureColumn(
    'median',
    `Median ${label}`,
    `Half of the rows like this one have a lower ${label}. The prediction is their mean.`,
  );
  const ofCentre: TableColumn = {
    key: 'mean_lower',
    to: 'mean_upper',
    label: `${level} interval for the ${centre}`,
    format: 'number',
    help: `The confidence interval for the ${outcome ? `${predictedLabel(fit)} among` : `${centre} of ${label} among`} all rows like this one.`,
  };
  return [
    prediction,
    ...(fit.errorVariances ? [ofRow] : []),
    ...(correctsToMean(fit, backTransform) ? [median] : []),
    ...(fit.covariance ? [ofCentre] : []),
  ];
}

/** A row without a prediction has no interval either. */
export function figuresOf({ predicted, observation, mean }: NewRows, row: number): Record<string, Cell> {
  const at = (values: Float64Array): number => (Number.isNaN(predicted[row]) ? NaN : values[row]);
  return {
    prediction: predicted[row],
    lower: at(observation.lower),
    upper: at(observation.upper),
    median: at(mean.centre),
    mean_lower: at(mean.lower),
    mean_upper: at(mean.upper),
  };
}

export function extrapolationText({ predictor }: Extrapolation): string {
  if (!predictor) return 'the combination of values has more leverage than any fitting row';
  const [min, max] = [predictor.min, predictor.max].map((value) =>
    predictor.isDate ? dateText(value) : String(Number(value.toPrecision(10))).replace('-', '−'),
  );
  return `${predictor.label} is outside the fitted range (${min} to ${max})`;
}

const NOT_PREDICTED = 'Not predicted';
const EXTRAPOLATES = 'Extrapolates';
const NEW_GROUP = 'New group';
const STAND_IN = 'Stand-in';

const rowsWithStandIns = ({ standIns }: NewRows): RowSet =>
  rowSet(standIns.flatMap(({ rows }) => Array.from(rows)));

/** As `notesColumn`, without the reasons. */
export function briefNotesColumn(newRows: NewRows): FactorColumn {
  const { predicted, failed, beyond, newGroups } = newRows;
  const codes = sharedCodes(predicted.length).fill(-1);
  const levels: string[] = [];
  for (const { note, rows } of [
    { note: NOT_PREDICTED, rows: failed },
    { note: STAND_IN, rows: rowsWithStandIns(newRows) },
    { note: NEW_GROUP, rows: subtractRows(newGroups?.rows ?? beyond, beyond) },
    { note: EXTRAPOLATES, rows: beyond },
  ]) {
    for (const row of rows) codes[row] = levels.length;
    if (rows.length) levels.push(note);
  }
  return { kind: 'categorical', name: 'Note', codes, levels };
}

/** Per row, why it has no prediction, how it extrapolates or what stands in. Missing where all is well. */
export function notesColumn(
  fit: Fit,
  { predicted, gaps, extrapolations, standIns, newGroups }: NewRows,
): FactorColumn {
  const codes = sharedCodes(predicted.length).fill(-1);
  const levels: string[] = [];
  for (const { opening, reason, rows } of [
    ...gaps.map((gap) => ({ opening: NOT_PREDICTED, reason: causeText(gap.cause), ...gap })),
    ...extrapolations.map((found) => ({
      opening: EXTRAPOLATES,
      reason: extrapolationText(found),
      ...found,
    })),
    ...standIns.map(({ standIn, rows }) => ({ opening: STAND_IN, reason: standInText(fit, standIn), rows })),
    ...(newGroups
      ? [{ opening: NEW_GROUP, reason: `the effect of its ${newGroups.column} is taken as 0`, ...newGroups }]
      : []),
  ]) {
    const extended = new Map<number, number>();
    for (const row of rows) {
      const code = codes[row];
      if (!extended.has(code))
        extended.set(code, levels.push(`${code < 0 ? `${opening}:` : `${levels[code]};`} ${reason}`) - 1);
      codes[row] = extended.get(code) as number;
    }
  }
  return { kind: 'categorical', name: 'Note', codes, levels };
}

/** They carry no `rows`, since those would be taken for rows of the data. */
export function rowNotices(fit: Fit, { id }: Model, newRows: NewRows): Notice[] {
  const { failed, gaps, beyond, extrapolations, standIns, newGroups } = newRows;
  const fixes = standInFixes(fit, id, gaps);
  const notices: Notice[] = [];
  if (failed.length)
    notices.push({
      code: 'not-predicted',
      message: `${counted(failed.length, 'row')} cannot be predicted: ${gapsText(gaps)}.`,
      ...(fixes.length && { fixes }),
    });
  if (standIns.length) {
    const reasons = standIns.map(({ standIn, rows }) => ({ reason: standInText(fit, standIn), rows }));
    notices.push({
      code: 'predicted-with-stand-ins',
      message: `${counted(rowsWithStandIns(newRows).length, 'row')} predicted with a stand-in: ${reasonsText(reasons)}. The intervals take each stand-in as known.`,
    });
  }
  if (beyond.length) {
    const reasons = extrapolations.map((found) => ({ reason: extrapolationText(found), rows: found.rows }));
    const why = reasons.length === 1 ? reasons[0].reason : reasonsText(reasons);
    notices.push({
      code: 'extrapolation',
      message: `${capitalized(rowsText(beyond, 5))} ${beyond.length === 1 ? 'extrapolates' : 'extrapolate'}: ${why}. The model may not hold there, and the intervals do not allow for that.`,
    });
  }
  if (newGroups)
    notices.push({
      code: 'new-groups',
      tone: 'info',
      message: `In ${rowsText(newGroups.rows, 5)}, ${newGroups.column} is blank or not among the fitting rows’. The prediction is for a new group: its effect is taken as 0, and the prediction interval allows for how much groups differ.`,
    });
  return notices;
}

export const absentText = (names: readonly string[]): string =>
  `The rows to predict have no column named ${listText(names, 5)}.`;

/** What a reader must know about how this fit predicts, whatever the rows. */
export function methodText(project: Project, model: Model, fit: Fit): string | undefined {
  const { label, power } = fit.encoding.scale;
  const { weights } = model.spec;
  const errors = errorsOfPredictions(project, model);
  const kind = predictsMedian(fit, project.backTransform) ? 'medians' : 'means';
  const exposure = exposureName(fit);
  const where = whereLabel(fit.plan.formula.kind);
  return noteOf(
    where && `The model is for rows${where}.`,
    exposure !== undefined &&
      `Each prediction is the mean count for that row’s own ${exposure}. Enter 1 for a rate.`,
    fit.encoding.outcome && !isLinked(fit) && 'A straight line can predict below 0 or above 1.',
    fit.coefficients.unbounded &&
      'Some coefficients have no finite estimate, so a prediction that rests on them is a limit, with no interval.',
    fit.aimsAtTypical &&
      `A robust fit aims at the typical ${responseLabel(fit)}, not its mean. It gives no interval for one new row, which might be an outlier.`,
    power !== 1 && `Predictions are brought back to the scale of ${label} as ${kind}.`,
    fit.covariance?.().df === 0 &&
      'There are no intervals, since the model leaves no residual degrees of freedom.',
    absorbedColumns(fit).length > 0 &&
      !fit.leaveOneOut &&
      'There are no intervals, since two of the absorbed factors are too large for leverages.',
    weights !== undefined &&
      fit.errorVariances &&
      `A row without a positive ${weights} takes the mean weight.`,
    errors
      ? `These intervals use standard errors that are ${errorsPhrase(errors)}.`
      : errorsOfModel(project, model) &&
          `These intervals assume independent rows of ${isLinked(fit) ? 'the model’s own' : 'equal'} variance; robust errors do not apply to them.`,
  );
}
