import { isNeweyWest } from '../../core/design/spec';
import { InputError, unlessRefused } from '../../core/notice/notice';
import { errorsOfModel } from '../../core/project/errors';
import type { Project } from '../../core/project/project';
import { fitOf } from '../../core/project/results';
import { neweyWestFaults } from '../../core/results/newey-west';
import { changed } from './change';
import { columnPair } from './errors';
import type { Options } from './options';

/** Without a group of its own, the time runs within the groups that the folds keep whole. */
export function withTime(project: Project, options: Options): Project {
  if (options.time === undefined) return project;
  const drawsAtRandom = (options.groups ?? options.strata) !== undefined;
  if (options.repeats !== undefined && !drawsAtRandom)
    throw new InputError('Folds that go forwards in --time are always the same, so they take no --repeats.');
  const usage = '--time takes a column, or a column and its groups, as in year or year,firm.';
  const [time, group = options.groups] = columnPair(options.time, project.table, usage);
  return changed(project, 'setTime', { time, group: group === time ? undefined : group });
}

/** Newey-West errors that were asked for and do not exist are refused. */
export function checkNeweyWest(project: Project, options: Options): void {
  for (const model of options.se === undefined ? [] : project.models) {
    const errors = errorsOfModel(project, model);
    if (!isNeweyWest(errors)) continue;
    const fit = unlessRefused(() => fitOf(project, model));
    const fault = fit && neweyWestFaults(fit, errors, model.id).at(0);
    if (fault) throw new InputError(fault.message);
  }
}
