import { z } from 'zod';
import { DATE_PARTS } from '../../formula/date-parts';
import { addTerms } from '../../formula/edit/terms';
import { columnOf } from '../../formula/edit/variable';
import { call, columnRef, type Expression, literal, unwrapped } from '../../formula/expression';
import { printExpression } from '../../formula/print';
import { SHIFTS } from '../../formula/shifts';
import { InputError } from '../../notice/notice';
import { capitalized } from '../../notice/phrases';
import { isDatePart } from '../../table/calendar';
import { readsOtherRows, withSources } from '../../table/computed';
import { columnNamed, type Table } from '../../table/table';
import { command } from '../command';
import { definedColumn, insertColumn } from '../data/add-column';
import { withData, withTable } from '../data/change';
import { editFormula, onModel } from '../models/edit';
import type { Project } from '../project';
import { withValidation } from '../validation/record';
import { withTimeline } from './timeline';

/** A null time forgets both. */
const timeSchema = z.object({ time: z.string().nullable(), group: z.string().optional() });

function checkTimeline(table: Table, time: string, group?: string): void {
  if (columnNamed(table, time).kind === 'categorical')
    throw new InputError(`${time} holds categories, which have no order in time. Choose dates or numbers.`);
  if (group === time) throw new InputError(`${time} cannot be both the time and the groups.`);
  const named = group === undefined ? [time] : [time, columnNamed(table, group).name];
  const circular = withSources(table, named).find((name) => readsOtherRows(columnNamed(table, name)));
  if (circular) throw new InputError(`${circular} follows the order in time, so it cannot set that order.`);
}

function setTime(project: Project, { time, group }: z.output<typeof timeSchema>): Project {
  if (time === null) return withTimeline(project, undefined);
  checkTimeline(project.table, time, group);
  const told = withData(project, { areNoticesDismissed: false });
  // Strata are a way to draw at random, which folds no longer do.
  return withTimeline(withValidation(told, { strataColumn: undefined }), { time, group });
}

/** A menu names one column, and the other part of the timeline stays as it is when the command runs. */
const roleSchema = z.object({ role: z.enum(['time', 'group']), column: z.string().nullable() });

function setTimeRole(project: Project, { role, column }: z.output<typeof roleSchema>): Project {
  const { time, group } = project.table.timeline ?? {};
  if (role === 'time') return setTime(project, { time: column, group: group === column ? undefined : group });
  if (time === undefined) throw new InputError('Name the time column before its groups.');
  return setTime(project, { time, group: column ?? undefined });
}

const derivationSchema = z.object({
  column: z.string(),
  derive: z.enum([...DATE_PARTS, ...SHIFTS]),
  order: z.int().min(1).default(1),
});

type Derivation = z.output<typeof derivationSchema>;

const expressionOf = ({ column, derive, order }: Derivation, of = columnRef(column)): Expression =>
  order > 1 ? call(derive, of, literal(order)) : call(derive, of);

function addTimeColumn(project: Project, derivation: Derivation): Project {
  const { table } = project;
  const { column, derive, order } = derivation;
  const name = isDatePart(derive) ? capitalized(derive) : `${column}_${derive}${order > 1 ? order : ''}`;
  const made = definedColumn(table, { name, formula: printExpression(expressionOf(derivation)) });
  const at = table.columns.indexOf(columnNamed(table, column)) + 1;
  return withTable(project, insertColumn(table, made, at));
}

/** As a column, so that a season has its own effect plot and means. One that is there already serves. */
function addDatePart(project: Project, id: number, derivation: Derivation): Project {
  const formula = printExpression(expressionOf(derivation));
  const column = project.table.columns.find((other) => other.formula === formula);
  if (!column) return addDatePart(addTimeColumn(project, derivation), id, derivation);
  return editFormula(project, id, (model) => addTerms(model, [[columnRef(column.name)]]));
}

/** A lag of the response is taken on the model's own scale. */
const addShift = (project: Project, id: number, derivation: Derivation): Project =>
  editFormula(project, id, (formula) => {
    const isResponse = derivation.derive === 'lag' && columnOf(formula.response) === derivation.column;
    const variable = expressionOf(derivation, isResponse ? unwrapped(formula.response) : undefined);
    return addTerms(formula, [[variable]]);
  });

export const timeCommands = {
  setTime: command('Change the time column', timeSchema, setTime),
  setTimeRole: command('Change the time column', roleSchema, setTimeRole),
  addTimeColumn: command('Computed column', derivationSchema, addTimeColumn),
  addTimeTerm: command(
    'Add terms',
    onModel.extend(derivationSchema.shape),
    (project, { id, ...derivation }) =>
      (isDatePart(derivation.derive) ? addDatePart : addShift)(project, id, derivation),
  ),
};
