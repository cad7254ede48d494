import { factorsOf } from '../design/encoding';
import { type ClusteredErrors, type ErrorsChoice, isClustered, isNeweyWest } from '../design/spec';
import { randomGroup } from '../formula/grouping';
import { type ClusterFault, clustersOf } from '../infer/clusters';
import { coefficients } from '../infer/estimates';
import { covarianceFor, type Fit } from '../model/fit';
import { absorbedColumns } from '../model/groups';
import type { Notice } from '../notice/notice';
import { counted, listText, noticeRows } from '../notice/phrases';
import { namedRows } from '../table/row-names';
import { excludeFix } from './exclude-fix';
import { neweyWestFaults } from './newey-west';
import type { Context } from './result';

/** "HC1", "clustered by firm and year", "Newey-West, lag 4". */
export function errorsLabel(errors: ErrorsChoice): string {
  if (typeof errors === 'string') return errors.toUpperCase();
  if (isClustered(errors)) return `clustered by ${listText(errors.columns)}`;
  return errors.lag === undefined ? 'Newey-West' : `Newey-West, lag ${errors.lag}`;
}

/** Completes "Standard errors are". */
export const errorsPhrase = (errors: ErrorsChoice): string =>
  isClustered(errors) ? errorsLabel(errors) : `robust (${errorsLabel(errors)})`;

/** Below this many clusters, the errors tend to be too small. */
const FEW_CLUSTERS = 30;

function faultNotice(found: ClusterFault, { modelId: id, data }: Context): Notice {
  const opening = `There are no standard errors or tests: ${found.column}`;
  const fixes = [{ label: 'Use classical errors', command: 'setStandardErrors', args: { id } }];
  if (found.fault === 'no-column')
    return {
      code: 'no-cluster-column',
      message: `${opening}, which they are clustered by, has been deleted.`,
      fixes,
    };
  if (found.fault !== 'blank')
    return {
      code: 'one-cluster',
      message: `${opening} has one value in the rows used, which makes only one cluster. Clustered errors need at least two.`,
      fixes,
    };
  const rows = noticeRows(found.rows);
  const exclude = excludeFix(`Exclude ${counted(rows.length, 'row')}`, data.table, rows);
  return {
    code: 'blank-cluster',
    message: `${opening} is blank in ${namedRows(data.table, found.rows, 5)}, and every row needs a cluster. Fill in what is missing, or exclude ${rows.length > 1 ? 'those rows' : 'that row'}.`,
    rows,
    fixes: rows.length === found.rows.length ? [exclude, ...fixes] : fixes,
  };
}

function negativeVarianceNotices(fit: Fit, errors: ClusteredErrors): Notice[] {
  if (errors.columns.length < 2) return [];
  const estimates = coefficients(fit, 0.95, covarianceFor(fit, errors));
  const labels = fit.encoding.columns
    .filter((_, j) => !Number.isNaN(estimates[j].estimate) && Number.isNaN(estimates[j].standardError))
    .map(({ label }) => label);
  const message = `There is no standard error for ${listText(labels, 4)}: clustering by two columns subtracts their overlap, which here leaves a negative variance. Cluster by one of them.`;
  return labels.length ? [{ code: 'negative-variance', message }] : [];
}

/** A coefficient that rests on one cluster has nothing to vary against. */
function ownCoefficientNotices({ encoding }: Fit, { columns }: ClusteredErrors): Notice[] {
  const factors = factorsOf(encoding).map(({ source }) => source.expression);
  return columns
    .filter((name) => factors.some((factor) => factor.type === 'column' && factor.name === name))
    .map((name) => ({
      code: 'cluster-is-term',
      message: `${name} is a factor in the model and also names the clusters. Each of its coefficients then rests on one cluster, so their errors and tests mean nothing. Cluster by another column, or take it out of the terms.`,
    }));
}

function clusterNotices(fit: Fit, errors: ClusteredErrors, context: Context): Notice[] {
  const found = clustersOf(errors, fit.rows);
  if ('fault' in found) return [faultNotice(found, context)];
  const { count, column } = found;
  if (lacksChosenErrors(fit, context)) {
    const message = `There are no standard errors or tests: the model fits each cluster of ${column} by coefficients of its own, so the clusters cannot be compared.`;
    return [{ code: 'clusters-fitted', message }];
  }
  const joint =
    fit.encoding.columns.length > count
      ? ` Nor can they test more than ${counted(count - 1, 'coefficient')} at once.`
      : '';
  const message = `There are only ${count} clusters of ${column}. With so few, clustered errors tend to be too small, and their p-values cannot be trusted far.${joint}`;
  return [
    ...(count < FEW_CLUSTERS ? [{ code: 'few-clusters', message }] : []),
    ...ownCoefficientNotices(fit, errors),
    ...negativeVarianceNotices(fit, errors),
  ];
}

/** A choice made under another kind is kept, but no menu shows it, so its loss would go unseen. */
function idleNotices({ plan }: Fit, { idleErrors: errors, modelId: id }: Context): Notice[] {
  if (!errors) return [];
  const group = randomGroup(plan.formula);
  if (isClustered(errors) && errors.columns.every((name) => name === group)) return [];
  const message = `This kind of model has no errors that are ${errorsPhrase(errors)}, so its tests and intervals do not follow that choice, and may overstate the evidence.`;
  const fixes = [{ label: 'Drop that choice', command: 'setStandardErrors', args: { id } }];
  return [{ code: 'idle-errors', message, fixes }];
}

/** Whether errors were chosen that these rows cannot give. */
export const lacksChosenErrors = (fit: Fit, { standardErrors }: Context): boolean =>
  standardErrors !== undefined && Number.isNaN(covarianceFor(fit, standardErrors).scale);

/** Why the chosen errors do not exist, or are doubtful. */
export function errorsNotices(fit: Fit, context: Context): Notice[] {
  const errors = context.standardErrors;
  if (!(errors ?? context.idleErrors) || !covarianceFor(fit).df) return [];
  if (!errors) return idleNotices(fit, context);
  if (isClustered(errors)) return clusterNotices(fit, errors, context);
  if (isNeweyWest(errors)) return neweyWestFaults(fit, errors, context.modelId);
  if (!lacksChosenErrors(fit, context)) return [];
  const large = absorbedColumns(fit).length > 1 ? ' or two absorbed factors are too large for leverages' : '';
  const message = `${errorsLabel(errors)} errors do not exist here, because a row has leverage 1${large}. HC0 and HC1 do.`;
  return [{ code: 'robust-undefined', message }];
}
