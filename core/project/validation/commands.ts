import { z } from 'zod';
import { BACK_TRANSFORMS } from '../../model/method';
import { InputError } from '../../notice/notice';
import { FOLD_METHODS } from '../../resample/folds';
import { MOST_REPEATS } from '../../resample/limits';
import { twinsOf } from '../../search/twins';
import { withDependents, withSources } from '../../table/computed';
import { rowSet, subtractRows } from '../../table/rows';
import { columnNamed } from '../../table/table';
import { command } from '../command';
import type { Project } from '../project';
import { workingData } from '../working-data';
import { responseColumns } from './held-out-rows';
import { withHoldOut, withoutHoldOut, withValidation } from './record';
import { holdOutRuleSchema, momentSchema, NO_COLUMN_YET, seedSchema } from './settings';
import { rowsToSeal } from './whole-records';

/** `at` is the window's clock, since core has none. */
const sealSchema = z.object({ rule: holdOutRuleSchema, responses: z.array(z.string()), at: momentSchema });

function seal(project: Project, { rule, responses: named, at }: z.output<typeof sealSchema>): Project {
  const { table, models, validation } = project;
  if (validation.holdOut) throw new InputError('There is a hold-out already. Remove it first.');
  const chosen = named.map((name) => columnNamed(table, name).name);
  const known = withSources(table, [...chosen, ...responseColumns(table, models)]);
  if (!known.length) throw new InputError('Choose the response, so that it can be hidden.');
  const { rows } = workingData(project);
  const held = rowsToSeal(project, rule, known);
  const twins = twinsOf({ table, rows: subtractRows(rows, held) }, known);
  const responses = withSources(table, [...twins, ...validation.fitColumns]);
  if ('column' in rule && withDependents(table, responses).has(rule.column))
    throw new InputError(
      `Choosing the rows by ${rule.column} would tell something of the responses to be sealed. Choose another column.`,
    );
  const ids = rowSet(held.map((row) => table.rowIds[row]));
  const hadModels = validation.hadModels || models.length > 0;
  return withHoldOut(project, { ids, rule, responses, laterColumns: [], sealedAt: at, hadModels });
}

function open(project: Project, { at }: { at: string }): Project {
  const { holdOut } = project.validation;
  if (!holdOut) throw new InputError('There is no hold-out to open.');
  if (holdOut.opened) return project;
  if (!project.models.length)
    throw new InputError('Build a model first: a hold-out can be opened only once.');
  const specs = project.models.map(({ spec }) => spec);
  const opened = { at, specs, modelsChanged: false, dataChanged: false };
  return withValidation(project, { holdOut: { ...holdOut, opened } });
}

const foldsSchema = z
  .object({ folds: z.int().min(2), repeats: z.int().min(1).max(MOST_REPEATS), seed: seedSchema })
  .partial();

export const validationCommands = {
  setBackTransform: command(
    'Change back-transformation',
    z.object({ method: z.enum(BACK_TRANSFORMS) }),
    (project, { method }) =>
      method === project.backTransform ? project : { ...project, backTransform: method },
  ),
  changeFolds: command('Change folds', foldsSchema, withValidation),
  /** Without its column, a method gives no folds until one is chosen. */
  setFoldMethod: command(
    'Change folds',
    z.object({ method: z.enum(FOLD_METHODS), column: z.string().optional() }),
    (project, { method, column }) => {
      const name = column === undefined ? NO_COLUMN_YET : columnNamed(project.table, column).name;
      return withValidation(project, {
        foldColumn: method === 'given' ? name : undefined,
        groupColumn: method === 'grouped' ? name : undefined,
        strataColumn: method === 'stratified' ? name : undefined,
      });
    },
  ),
  removeNewData: command('Remove new data', z.object({}), (project) =>
    withValidation(project, { newData: undefined }),
  ),
  sealHoldOut: command('Seal hold-out', sealSchema, seal),
  openHoldOut: command('Open hold-out', z.object({ at: momentSchema }), open),
  removeHoldOut: command('Remove hold-out', z.object({}), withoutHoldOut),
};
