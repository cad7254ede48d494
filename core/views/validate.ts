import { z } from 'zod';
import { counted } from '../notice/phrases';
import { indices } from '../numeric/sums';
import type { Project } from '../project/project';
import { foldChoice } from '../project/validation/folds';
import { responseColumns } from '../project/validation/held-out-rows';
import { holdOutRuleSchema } from '../project/validation/settings';
import { rowsToSeal } from '../project/validation/whole-records';
import { workingData } from '../project/working-data';
import { groupsOf } from '../resample/groups';
import { intersectRows } from '../table/rows';
import { type Column, columnNamed } from '../table/table';
import { projectQuery, query } from './query';

const MOST_LISTED_VALUES = 200;

function validationSettings({ table, models, validation }: Project): ValidationView {
  const { folds, repeats, seed, holdOut, newData } = validation;
  return {
    ...foldChoice(validation),
    time: table.timeline?.time,
    folds,
    repeats,
    seed,
    columns: table.columns.map(({ name, kind }) => ({ name, kind })),
    responses: responseColumns(table, models),
    modelCount: models.length,
    holdOut: holdOut && (holdOut.opened ? 'opened' : 'sealed'),
    newData: newData && `${newData.name}, ${counted(newData.table.rowCount, 'row')}`,
  };
}

export interface ValidationView extends ReturnType<typeof foldChoice> {
  /** The time column. With one, folds that no column decides go forwards. */
  time?: string;
  folds: number;
  repeats: number;
  seed: number;
  columns: Pick<Column, 'name' | 'kind'>[];
  responses: string[];
  modelCount: number;
  holdOut?: 'sealed' | 'opened';
  /** The second file's name and size. */
  newData?: string;
}

export const validateQueries = {
  validationSettings: projectQuery(validationSettings),
  /** How many rows a rule would set aside. */
  holdOutPreview: query(
    z.object({ rule: holdOutRuleSchema, responses: z.array(z.string()).default([]) }),
    (project, { rule, responses }) => {
      const data = workingData(project);
      const held = intersectRows(rowsToSeal(project, rule, responses), data.rows).length;
      return { held, left: data.rows.length - held };
    },
  ),
  /** A column's values on the rows in use, to define a hold-out by. Null if they are too many to list. */
  columnValues: query(z.object({ column: z.string() }), (project, { column }) => {
    const { table, rows } = workingData(project);
    const { count, sizes, label } = groupsOf(columnNamed(table, column), rows);
    return count > MOST_LISTED_VALUES
      ? null
      : indices(count).map((group) => ({ value: label(group), count: sizes[group] }));
  }),
};
