import { factorSource } from '../design/factor';
import { bindFills } from '../design/fill';
import { learnsScaling } from '../design/learn';
import { planModel, specFor } from '../design/plan';
import { isUntransformed, peelPower, responseScale } from '../design/response';
import type { ModelSpec } from '../design/spec';
import { usableRows } from '../design/usable-rows';
import type { Estimator } from '../estimators/estimator';
import { checkedPlan, estimatorOf } from '../estimators/fit-model';
import { withLayers } from '../formula/edit/terms';
import { type Layers, layersOf, transformed } from '../formula/edit/variable';
import { type Expression, unwrapped } from '../formula/expression';
import { kindName, PLAIN_KIND } from '../formula/kind';
import { variableLabel } from '../formula/label';
import { printFormula } from '../formula/print-formula';
import { withoutStandIns } from '../formula/stand-ins';
import type { Formula } from '../formula/terms';
import { keepingKnots } from '../infer/knots';
import { formulaKey } from '../model/key';
import { unlessRefused } from '../notice/notice';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { evaluate } from '../table/evaluate';
import { allRows, filterRows, type RowSet } from '../table/rows';
import { columnNamed, findColumn } from '../table/table';
import type { Obstacle, Remark } from './remarks';
import { hasLink, rivalKinds } from './rival-kinds';

interface ClassicForm {
  /** The response's scale, then the predictors': "Log-linear" is log(y) on x. */
  name: string;
  spec: ModelSpec;
  /** It is compared with the others if the project has it, but not added with them. */
  isOptional?: boolean;
}

interface ClassicForms {
  forms: readonly ClassicForm[];
  remarks: Remark[];
}

function rowsNotPositive(expression: Expression, { table, rows }: Data): RowSet {
  const column = expression.type === 'column' ? findColumn(table, expression.name) : undefined;
  if (column?.kind === 'numeric' && column.extent.min > 0 && !column.extent.missing) return allRows(0);
  const values = evaluate(bindFills(expression, { table, rows }), table, rows);
  let first = 0;
  while (first < values.length && values[first] > 0) first++;
  return first === values.length ? allRows(0) : filterRows(rows, (_, i) => !(values[i] > 0));
}

/** Why a variable is not logged, or undefined if it can be. */
function obstacleTo(variable: Expression, data: Data): Obstacle | undefined {
  const { source } = layersOf(variable);
  if (factorSource(variable, data.table)) return 'factor';
  const bare = withoutStandIns(source);
  const column = bare.type === 'column' ? columnNamed(data.table, bare.name) : undefined;
  if (column?.kind === 'date') return 'date';
  if (column?.formula && responseScale(bare, data.table).power === 0) return 'logarithm';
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

function asKind(formula: Formula, name: string): Formula {
  if (name === kindName(formula.kind)) return formula;
  const settings = formula.kind?.settings ?? [];
  return { ...formula, kind: name === PLAIN_KIND && !settings.length ? undefined : { name, settings } };
}

/** The estimator of a model, unless it does not suit the response or the formula. */
const suitedKind = (spec: ModelSpec, { table, rows }: Data): Estimator | undefined =>
  unlessRefused(() => {
    const plan = checkedPlan(spec, table);
    estimatorOf(plan).checkResponse(plan, rows);
    return estimatorOf(plan);
  });

function listForms(working: Data, spec: ModelSpec): ClassicForms {
  const { table } = working;
  const { formula, scale } = planModel(spec, table);
  if (!formula.terms.length) return { forms: [], remarks: [{ code: 'no-terms' }] };

  // An offset is on the scale of the response as it stands, and categories have no logarithm.
  const own = kindName(formula.kind);
  const keepsResponse =
    formula.offsets.length > 0 ||
    factorSource(formula.response, table) !== undefined ||
    (hasLink(own) && (own !== 'gamma' || !isUntransformed(scale)));
  const changing = (variable: Expression, changes: Partial<Layers>): Partial<Layers> | undefined =>
    unlessRefused(() => keepingKnots(variable, changes, table));
  const linear = withLayers(
    { ...formula, response: keepsResponse ? formula.response : transformed(scale.base, 'none') },
    ({ source }, variable) =>
      factorSource(variable, table)
        ? undefined
        : changing(variable, { source: withoutLog(source), transform: 'none' }),
  );
  const plan = planModel(specFor(spec, linear), table);
  const data = { table, rows: usableRows(plan, working.rows).rows };
  const nameOf = (variable: Expression): string => variableLabel(layersOf(variable).source);
  const obstacles = new Map(plan.variables.map((variable) => [nameOf(variable), obstacleTo(variable, data)]));
  const logged = withLayers(linear, (_, variable) =>
    factorSource(variable, table) || obstacles.get(nameOf(variable))
      ? undefined
      : changing(variable, { transform: 'log' }),
  );
  const hasLogs = printFormula(logged) !== printFormula(linear);
  const unloggable = keepsResponse ? allRows(0) : rowsNotPositive(scale.base, data);
  const canLog = !keepsResponse && !unloggable.length;
  const response = transformed(scale.base, 'log');
  const withLogs = (kind: string): ClassicForm[] =>
    [
      { name: hasLogs ? 'Linear-linear' : 'Linear', form: linear, exists: true },
      { name: 'Linear-log', form: logged, exists: hasLogs },
      { name: hasLogs ? 'Log-linear' : 'Log', form: { ...linear, response }, exists: canLog },
      { name: 'Log-log', form: { ...logged, response }, exists: hasLogs && canLog },
    ].flatMap(({ name, form, exists }) =>
      exists ? [{ name, spec: specFor(spec, asKind(form, kind)) }] : [],
    );

  // Another kind is added once, with the terms as they stand.
  const standing = { ...formula, response: linear.response };
  function withLink(kind: string): ClassicForm[] {
    const label = suitedKind(specFor(spec, asKind(linear, kind)), data)?.label;
    const variants = [
      { name: label, form: linear },
      { name: `${label} (log x)`, form: logged },
      { name: `${label} (same terms)`, form: standing },
    ].filter(
      ({ form }, k, all) => all.findIndex((other) => formulaKey(other.form) === formulaKey(form)) === k,
    );
    return variants.flatMap(({ name, form }) =>
      label && name
        ? [
            {
              name,
              spec: specFor(spec, asKind(form, kind)),
              isOptional: kind !== own && formulaKey(form) !== formulaKey(standing),
            },
          ]
        : [],
    );
  }
  const forms = rivalKinds(plan, data).flatMap((kind) => (hasLink(kind) ? withLink(kind) : withLogs(kind)));
  return { forms, remarks: formRemarks(scale.label, unloggable, obstacles) };
}

/** The same terms with and without logs, and as the other kinds that suit the response. Every form can use the rows that the linear one can. */
export const classicForms = (working: Data, spec: ModelSpec): ClassicForms =>
  remember(classicForms, [working.table, working.rows, spec], () => listForms(working, spec));
