import { planModel } from '../design/plan';
import { type ErrorsChoice, isClustered, isNeweyWest, type RobustErrors } from '../design/spec';
import { estimatorOf } from '../estimators/fit-model';
import { absorbedColumns } from '../model/groups';
import { InputError, unlessRefused } from '../notice/notice';
import { remember } from '../runtime/remember';
import { columnNamed, type Table } from '../table/table';
import { clockOf } from '../table/timeline';
import type { Model } from './model';
import type { Project } from './project';
import { fitOf } from './results';
import { workingData } from './working-data';

/** The same object for as long as the columns stay, so that the covariance is remembered. */
function withColumns(choice: ErrorsChoice, table: Table): RobustErrors {
  if (isNeweyWest(choice)) {
    const time = clockOf(table)?.time;
    return remember(withColumns, [choice.lag, time], () => ({ ...choice, series: time && { time } }));
  }
  if (!isClustered(choice)) return choice;
  const columns = table.columns.filter(({ name }) => choice.columns.includes(name));
  return remember(withColumns, [JSON.stringify(choice), ...columns], () => ({
    ...choice,
    table: { ...table, columns },
  }));
}

/** Whether a model's kind offers a choice of errors. One that cannot be fitted gets the benefit of the doubt. */
export const takesErrors = ({ table }: Project, { spec }: Model): boolean =>
  unlessRefused(() => estimatorOf(planModel(spec, table)).takesRobustErrors ?? false) ?? true;

/** The errors in force. A choice lies idle while the model is of a kind that takes none. */
export const errorsOfModel = (project: Project, model: Model): RobustErrors | undefined =>
  model.standardErrors && takesErrors(project, model)
    ? withColumns(model.standardErrors, workingData(project).table)
    : undefined;

/**
 * Those that allow for dependent rows. White's are left out, since a prediction interval needs one variance for all rows.
 * So are all where factors are absorbed: only the ordinary errors cover a level's own effect.
 */
export function errorsOfPredictions(project: Project, model: Model): RobustErrors | undefined {
  const errors = errorsOfModel(project, model);
  return typeof errors === 'object' && !absorbedColumns(fitOf(project, model)).length ? errors : undefined;
}

/** Throws an InputError unless the model can have these errors. */
export function checkErrors(table: Table, { spec }: Model, choice?: ErrorsChoice): void {
  if (!choice) return;
  const estimator = unlessRefused(() => estimatorOf(planModel(spec, table)));
  if (estimator && !estimator.takesRobustErrors)
    throw new InputError(
      `Robust and clustered errors are not offered for this kind of model (${estimator.label}).`,
    );
  if (!isClustered(choice)) return;
  for (const name of choice.columns) columnNamed(table, name);
  if (choice.columns[0] === choice.columns[1])
    throw new InputError(
      `${choice.columns[0]} is named twice. Cluster by it once, or by two different columns.`,
    );
}
