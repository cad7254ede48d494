import type { ModelSpec } from '../../design/spec';
import { isSameModel } from '../../model/key';
import { refreshComputed } from '../../table/computed';
import { type Column, findColumn, storedValues } from '../../table/table';
import { withHeldIds } from '../data/change';
import type { Project } from '../project';
import { withTimeline } from '../time/timeline';
import { responseColumns } from './held-out-rows';
import type { HoldOut, Opening, ValidationSettings } from './settings';

export const withValidation = (project: Project, changes: Partial<ValidationSettings>): Project => ({
  ...project,
  validation: { ...project.validation, ...changes },
});

/** For a change in which rows are held out, which lags and summaries must follow. */
export function withHoldOut(project: Project, holdOut: HoldOut | undefined): Project {
  const timed = withTimeline(withValidation(project, { holdOut }), project.table.timeline);
  return { ...timed, table: refreshComputed(withHeldIds(timed.table, timed), timed.table) };
}

/** The list of earlier hold-outs, with this one's latest facts in it. */
export const withEarlier = (
  earlier: ValidationSettings['earlier'],
  { sealedAt, opened }: HoldOut,
): ValidationSettings['earlier'] => [
  ...earlier.filter((other) => other.sealedAt !== sealedAt),
  { sealedAt, opened },
];

export function withoutHoldOut(project: Project): Project {
  const { holdOut, earlier } = project.validation;
  return holdOut
    ? withValidation(withHoldOut(project, undefined), { earlier: withEarlier(earlier, holdOut) })
    : project;
}

export const wasThereAtOpening = ({ specs }: Opening, spec: ModelSpec): boolean =>
  specs.some((other) => isSameModel(other, spec));

function hasDataChanged(before: Project, after: Project): boolean {
  const isEdited = (column: Column): boolean =>
    storedValues(findColumn(before.table, column.name) ?? column) !== storedValues(column);
  const tests = (project: Project): string =>
    JSON.stringify(project.data.filters.map((filter) => ({ ...filter, column: '' })));
  return (
    before.backTransform !== after.backTransform ||
    before.excluded !== after.excluded ||
    tests(before) !== tests(after) ||
    after.table.columns.some(isEdited)
  );
}

function withFacts(holdOut: HoldOut, before: Project, after: Project): HoldOut {
  const { opened, responses, laterColumns } = holdOut;
  if (!opened) {
    const known = new Set([...responses, ...laterColumns]);
    const later = responseColumns(after.table, after.models).filter((name) => !known.has(name));
    return later.length ? { ...holdOut, laterColumns: [...laterColumns, ...later] } : holdOut;
  }
  const modelsChanged =
    opened.modelsChanged || after.models.some(({ spec }) => !wasThereAtOpening(opened, spec));
  const dataChanged = opened.dataChanged || hasDataChanged(before, after);
  if (modelsChanged === opened.modelsChanged && dataChanged === opened.dataChanged) return holdOut;
  return { ...holdOut, opened: { ...opened, modelsChanged, dataChanged } };
}

/** Every change of a Project passes through here, so that the hold-out's record misses none. */
export function keepRecord(before: Project, after: Project): Project {
  const { holdOut, hadModels } = after.validation;
  const losesModels = !hadModels && before.models.length > 0 && !after.models.length;
  const updated = holdOut && withFacts(holdOut, before, after);
  if (!losesModels && updated === holdOut) return after;
  return withValidation(after, { holdOut: updated, hadModels: hadModels || losesModels });
}
