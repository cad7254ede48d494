import { allRows, rowSet, subtractRows } from '../../../table/rows';
import { namesColumn, repeatedRows, stackedIds, type Stacking } from '../../../table/stack';
import { columnNames, findColumn, type Table } from '../../../table/table';
import { appended, asKind } from '../originals';
import { type FileRecord, nameBefore, type StackStep, type Step } from '../settings';

// What is recorded by row id, carried over to the long table. The ids are those that stacking the file itself gives.

interface CellRecord {
  column: string;
  ids: Uint32Array;
  code?: string;
}

/** Edited cells or missing codes. Those of the stacked columns join, code by code. */
export function stackedRecords<Own extends CellRecord>(
  records: readonly Own[],
  { columns, values }: Stacking,
): Own[] {
  const joined = new Map<string | undefined, Own>();
  const kept: Own[] = [];
  for (const record of records) {
    const place = columns.indexOf(record.column);
    const ids = stackedIds(record.ids, columns.length, place < 0 ? undefined : place);
    if (place < 0) kept.push({ ...record, ids });
    else {
      const earlier = joined.get(record.code)?.ids ?? [];
      joined.set(record.code, { ...record, column: values, ids: rowSet([...earlier, ...ids]) });
    }
  }
  return [...kept, ...joined.values()];
}

/** Records of a file's own rows and names, as these steps would stack them. */
export const stackedByEvery = <Own extends CellRecord>(
  records: readonly Own[],
  steps: readonly Step[],
): readonly Own[] =>
  steps.reduce((earlier, step, k) => {
    if (step.step !== 'stackColumns') return earlier;
    const inFile = (name: string): string => nameBefore(steps.slice(0, k), name);
    return stackedRecords(earlier, {
      ...step,
      columns: step.columns.map(inFile),
      values: inFile(step.values),
    });
  }, records);

export function stackedFile(file: FileRecord, step: StackStep, wide: Table, long: Table): FileRecord {
  const count = step.columns.length;
  const kind = findColumn(long, step.values)?.kind ?? 'numeric';
  const placeOf = (cells: Table): number => step.columns.indexOf(columnNames(cells)[0]);
  const values = file.originals
    .filter((cells) => placeOf(cells) >= 0)
    .map((cells): Table => ({
      rowCount: cells.rowCount,
      rowIds: stackedIds(cells.rowIds, count, placeOf(cells)),
      columns: [{ ...asKind(cells.columns[0], kind), name: step.values }],
    }));
  const deleted = subtractRows(allRows(file.rowCount), rowSet(wide.rowIds));
  const names: Table = {
    rowCount: deleted.length * count,
    rowIds: stackedIds(deleted, count),
    columns: [namesColumn(step, deleted.length)],
  };
  return {
    ...file,
    rowCount: file.rowCount * count,
    columns: [
      ...file.columns.filter((name) => !step.columns.includes(name)),
      step.id,
      step.names,
      step.values,
    ],
    originals: [
      ...file.originals.filter((cells) => placeOf(cells) < 0).map((cells) => repeatedRows(cells, count)),
      ...(values.length ? [values.reduce(appended)] : []),
      ...(deleted.length ? [names] : []),
    ],
  };
}

/** The present names of the columns that `add` notes at each stacking. */
const followed = (steps: readonly Step[], add: (names: string[], step: StackStep) => string[]): string[] =>
  steps.reduce<string[]>((names, step) => {
    if (step.step === 'stackColumns') return add(names, step);
    if (step.step === 'deleteColumns') return names.filter((name) => !step.columns.includes(name));
    return step.step === 'renameColumn'
      ? names.map((name) => (name === step.column ? step.to : name))
      : names;
  }, []);

/** The columns that number the rows as they were before stacking. They say nothing of another file's rows. */
export const stackIdColumns = (steps: readonly Step[]): string[] =>
  followed(steps, (names, { id }) => [...names, id]);

/** The values of the last stacking, unless deleted: the one measurement that the rows of a record do not repeat. */
export const stackedValuesColumns = (steps: readonly Step[]): string[] =>
  followed(steps, (_, { values }) => [values]);
