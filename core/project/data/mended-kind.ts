import { amountNoun } from '../../import/spelling/words';
import { type Notice, unlessRefused } from '../../notice/notice';
import { sharedFloats } from '../../runtime/shared';
import { blankColumn, withColumn } from '../../table/edit';
import { type Column, columnNamed, type FactorColumn, numberColumn } from '../../table/table';
import type { Project } from '../project';
import { withTable } from './change';
import { hiddenCells } from './hidden-cells';
import { withOriginalsAs } from './originals';
import { kindOfTexts, readEntry, spellingFor } from './read-entry';
import { nameBefore } from './settings';
import { withSpelling } from './typed-spelling';

/** The project with a categorical column as numbers or dates, if every one of its levels reads as such. */
export function withLevelsAsAmounts(
  project: Project,
  { name, levels, codes }: FactorColumn,
): Project | undefined {
  if (kindOfTexts(levels) === 'categorical') return undefined;
  const entry = { column: blankColumn(name, 0), texts: levels };
  const spelling = spellingFor(project, [entry]);
  return unlessRefused(() => {
    const amounts = readEntry(project, entry, spelling, () => name);
    if (amounts.kind === 'categorical') return undefined;
    const values = sharedFloats(codes.length);
    codes.forEach((code, row) => (values[row] = code < 0 ? NaN : amounts.values[code]));
    const { data } = project;
    return withTable(
      withSpelling(project, spelling),
      withColumn(project.table, numberColumn(name, values, amounts.kind)),
      {
        file: data.file && withOriginalsAs(data.file, name, amounts.kind),
        filters: data.filters.filter(({ column }) => column !== name),
        steps: [...data.steps, { step: 'changeKind', column: name, kind: amounts.kind }],
      },
    );
  });
}

function wasMadeCategorical({ data: { steps, source } }: Project, name: string): boolean {
  const last = steps.findLast(
    (step, at) => step.step === 'changeKind' && step.column === nameBefore(steps.slice(at), name),
  );
  if (last?.step === 'changeKind') return last.kind === 'categorical';
  const inFile = nameBefore(steps, name);
  return source?.settings.columns?.find((choice) => choice.name === inFile)?.kind === 'categorical';
}

/** A column that was categorical only for a few words becomes numbers or dates when an entry removes the last of them. */
export function withKindMended(project: Project, before: Column): Project {
  const { name } = before;
  const column = columnNamed(project.table, name);
  if (before.kind !== 'categorical' || column.kind !== 'categorical') return project;
  if (kindOfTexts(before.levels) !== 'categorical' || wasMadeCategorical(project, name)) return project;
  const mended = !hiddenCells(project).columns.has(name) && withLevelsAsAmounts(project, column);
  if (!mended) return project;
  const { kind } = columnNamed(mended.table, name);
  const isFiltered = mended.data.filters.length < project.data.filters.length;
  const notice: Notice = {
    code: 'kind-mended',
    tone: 'info',
    message: `${name} is no longer categorical, since it has only ${amountNoun(kind)}s left.${isFiltered ? ' Its filter was removed.' : ''}`,
    fixes: [
      { label: 'Keep it categorical', command: 'changeKind', args: { column: name, kind: 'categorical' } },
    ],
  };
  const notices = column.levels.length || isFiltered ? [notice] : [];
  return { ...mended, data: { ...mended.data, editNotices: [...project.data.editNotices, ...notices] } };
}
