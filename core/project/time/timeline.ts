import { parseFormula, partsOf } from '../../formula/parse';
import { unlessRefused } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import { refreshComputed } from '../../table/computed';
import { withShifts } from '../../table/shifts';
import type { Table, Timeline } from '../../table/table';
import type { Model } from '../model';
import type { Project } from '../project';

/** Gives the table this time column and the hold-out's rows, and computes its lags again. */
export function withTimeline(project: Project, named: Timeline | undefined): Project {
  const timeline = named && {
    time: named.time,
    group: named.group,
    heldIds: project.validation.holdOut?.ids,
  };
  if (!timeline && !project.table.timeline) return project;
  return { ...project, table: refreshComputed({ ...project.table, timeline }, project.table) };
}

/** The table, in which the models' lags and differences can be found as columns. */
export function withModelShifts(table: Table, models: readonly Model[]): Table {
  if (!table.timeline) return table;
  return remember(withModelShifts, [table, models], () =>
    models
      .flatMap(({ spec, search }) => [spec.formula, ...(search ? [search.startFormula] : [])])
      .reduce(
        (known, text) => unlessRefused(() => withShifts(known, partsOf(parseFormula(text)))) ?? known,
        table,
      ),
  );
}
