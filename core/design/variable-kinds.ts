import type { VariableKinds } from '../formula/edit/templates';
import { columnsIn } from '../formula/expression';
import type { Data } from '../table/data';
import { fewValues } from '../table/summary';
import { columnNamed, storedValues } from '../table/table';
import { factorSource } from './factor';

export const variableKinds = ({ table, rows }: Data): VariableKinds => ({
  isFactor: (variable) => Boolean(factorSource(variable, table)),
  canCurve: (variable) =>
    columnsIn(variable).some((name) => !fewValues(storedValues(columnNamed(table, name)), rows, 2)),
});
