import { z } from 'zod';
import { keepRows } from '../../table/edit';
import { allRows, filterRows } from '../../table/rows';
import { columnNamed, createTable } from '../../table/table';
import { command } from '../command';
import { typedSpelling } from '../data/typed-spelling';
import { typedAmount } from '../data/typed-values';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { activeModel, fitOf } from '../results';
import { enterRows, writeRows } from './enter-rows';
import { jointProfiles } from './profile';
import { enteredRows, entryColumns, withRows } from './rows';
import { type Position, positionSchema } from './settings';

const entry = z.object({
  row: z.int().min(0).optional(),
  /** Without them, the entry starts at the first that the active model needs. */
  columns: z.array(z.string()).optional(),
  text: z.string(),
  isTyped: z.boolean().default(false),
});

function columnsToEnter(project: Project): string[] {
  const model = activeModel(project);
  return model ? entryColumns(project, fitOf(project, model)).map(({ name }) => name) : [];
}

const withProfile = (project: Project, profile: Position[]): Project => ({
  ...project,
  prediction: { ...project.prediction, profile },
});

function moved(project: Project, position: Position): Project {
  const { profile } = project.prediction;
  const now = profile.find(({ column }) => column === position.column);
  if (now && now.value === position.value && now.level === position.level) return project;
  return withProfile(project, [...profile.filter((other) => other !== now), position]);
}

export const predictionCommands = {
  enterPredictionCells: command('Enter rows to predict', entry, (project, { columns, ...rest }) =>
    enterRows(project, { ...rest, columns: columns ?? columnsToEnter(project) }),
  ),
  /** At the profiler's settings. */
  addPredictionRow: command('Add a row to predict', z.object({ id: z.int() }), (project, { id }) => {
    const columns = jointProfiles(project, modelWithId(project.models, id)).flatMap((profile) => {
      const { table } = profile.rowsAlong();
      return profile.predictors.map(({ name }) => columnNamed(table, name));
    });
    return writeRows(
      project,
      columns.filter((column) => columns.find(({ name }) => name === column.name) === column),
    );
  }),
  deletePredictionRow: command(
    'Delete a row to predict',
    z.object({ row: z.int().min(0) }),
    (project, { row }) => {
      const { table } = enteredRows(project);
      const { columns, rowCount } = keepRows(
        table,
        filterRows(allRows(table.rowCount), (other) => other !== row),
      );
      return withRows(project, createTable(columns, rowCount));
    },
  ),
  clearPredictionRows: command('Clear the rows to predict', z.object({}), (project) =>
    withRows(project, undefined),
  ),

  moveProfiler: command('Move the profiler', positionSchema, moved),
  typeProfilerValue: command(
    'Move the profiler',
    z.object({ column: z.string(), text: z.string() }),
    (project, { column, text }) => {
      const { kind } = columnNamed(project.table, column);
      return moved(
        project,
        kind === 'categorical'
          ? { column, level: text }
          : { column, value: typedAmount(kind, text, typedSpelling(project)) },
      );
    },
  ),
  resetProfiler: command('Reset the profiler', z.object({}), (project) => withProfile(project, [])),
};
