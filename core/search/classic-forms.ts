import type { Obstacle, Remark } from './remarks';
import { factorSource } from '../design/factor';
import { learnsScaling } from '../design/learn';
import { planModel, specFor } from '../design/plan';
import { peelPower, responseScale } from '../design/response';
import type { ModelSpec } from '../design/spec';
import { usableRows } from '../design/usable-rows';
import { withLayers } from '../formula/edit/terms';
import { layersOf, transformed } from '../formula/edit/variable';
import { type Expression, unwrapped } from '../formula/expression';
import { variableLabel } from '../formula/label';
import { printFormula } from '../formula/print-formula';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows, filterRows, type RowSet } from '../table/rows';
import { columnNamed } from '../table/table';

interface ClassicForm {
  /** The response's scale, then the predictors': "Log-linear" is log(y) on x. */
  name: string;
  spec: ModelSpec;
}

function rowsNotPositive(expression: Expression, { table, rows }: Data): RowSet {
  const values = evaluate(expression, table, rows);
  return filterRows(rows, (_, i) => !(values[i] > 0));
}

/** Why a variable is not logged, or undefined if it can be. */
function obstacleTo(variable: Expression, data: Data): Obstacle | undefined {
  const { source } = layersOf(variable);
  if (factorSource(variable, data.table)) return 'factor';
  const column = source.type === 'column' ? columnNamed(data.table, source.name) : undefined;
  if (column?.kind === 'date') return 'date';
  if (column?.formula && responseScale(source, data.table).power === 0) return 'logarithm';
  if (learnsScaling(source)) return 'centred';
  const rows = rowsNotPositive(source, data);
  return rows.length ? { notPositive: rows } : undefined;
}

/** A logarithm that the builder's layers do not cover, such as `log2(x)`, is taken off too. */
function withoutLog(source: Expression): Expression {
  const step = peelPower(source);
  return step?.power === 0 ? unwrapped(step.of) : source;
}

function formRemarks(
  response: string,
  unloggable: RowSet,
  obstacles: Map<string, Obstacle | undefined>,
): Remark[] {
  const remarks: Remark[] = [];
  if (unloggable.length) remarks.push({ code: 'response-not-logged', response, rows: unloggable });
  const variables = [...obstacles].flatMap(([name, obstacle]) => (obstacle ? [{ name, obstacle }] : []));
  if (variables.length) remarks.push({ code: 'predictors-not-logged', variables });
  return remarks;
}

/** The same terms with and without logs. Every form can use the rows that the linear one can. */
export function classicForms(working: Data, spec: ModelSpec): { forms: ClassicForm[]; remarks: Remark[] } {
  const { table } = working;
  const { formula, scale } = planModel(spec, table);
  if (!formula.terms.length) return { forms: [], remarks: [{ code: 'no-terms' }] };

  // An offset is on the scale of the response as it stands, and categories have no logarithm.
  const keepsResponse = formula.offsets.length > 0 || factorSource(formula.response, table) !== undefined;
  const linear = withLayers(
    { ...formula, response: keepsResponse ? formula.response : transformed(scale.base, 'none') },
    ({ source }, variable) =>
      factorSource(variable, table) ? undefined : { source: withoutLog(source), transform: 'none' },
  );
  const plan = planModel(specFor(spec, linear), table);
  const data = { table, rows: usableRows(plan, working.rows).rows };
  const nameOf = (variable: Expression): string => variableLabel(layersOf(variable).source);
  const obstacles = new Map(plan.variables.map((variable) => [nameOf(variable), obstacleTo(variable, data)]));
  const logged = withLayers(linear, (_, variable) =>
    factorSource(variable, table) || obstacles.get(nameOf(variable)) ? undefined : { transform: 'log' },
  );
  const hasLogs = printFormula(logged) !== printFormula(linear);
  const unloggable = keepsResponse ? allRows(0) : rowsNotPositive(scale.base, data);
  const canLog = !keepsResponse && !unloggable.length;
  const response = transformed(scale.base, 'log');
  const forms = [
    { name: hasLogs ? 'Linear-linear' : 'Linear', form: linear, exists: true },
    { name: 'Linear-log', form: logged, exists: hasLogs },
    {
      name: hasLogs ? 'Log-linear' : 'Log',
      form: { ...linear, response },
      exists: canLog,
    },
    { name: 'Log-log', form: { ...logged, response }, exists: hasLogs && canLog },
  ].flatMap(({ name, form, exists }) => (exists ? [{ name, spec: specFor(spec, form) }] : []));
  return { forms, remarks: formRemarks(scale.label, unloggable, obstacles) };
}
