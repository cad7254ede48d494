import { planModel } from '../../design/plan';
import type { ModelSpec } from '../../design/spec';
import type { Estimator } from '../../estimators/estimator';
import { estimatorFor, estimatorNamed } from '../../estimators/fit-model';
import { NAMED_ESTIMATORS } from '../../estimators/registry';
import { kindChoices, suggestedKind } from '../../estimators/suitable';
import { withoutColumns } from '../../formula/edit/terms';
import { peelTransform, transformed } from '../../formula/edit/variable';
import { binary, columnRef, columnsIn, type Expression, unwrapped } from '../../formula/expression';
import { FAMILY, PLAIN_KIND, SUBSET, withSetting } from '../../formula/kind';
import { printFormula } from '../../formula/print-formula';
import { expandFormula, type Formula } from '../../formula/terms';
import { unlessRefused } from '../../notice/notice';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import { type Column, extentOf } from '../../table/table';

export const estimatorIn = ({ kind }: Formula): Estimator => estimatorFor(kind);

/** The column of events, where the response is that divided by the weights. */
export function eventsOf({ response }: Formula, weights?: string): string | undefined {
  const node = unwrapped(response);
  if (node.type !== 'binary' || node.operator !== '/') return undefined;
  const isOverTrials = node.right.type === 'column' && node.right.name === weights;
  return isOverTrials && node.left.type === 'column' ? node.left.name : undefined;
}

export const shareOf = (events: string, trials: string): Expression =>
  transformed(binary(columnRef(events), '/', columnRef(trials)), 'none');

/** A kind with a link of its own takes y in place of a transform of it. */
function responseFor(estimator: Estimator, spec: ModelSpec, data: Data): Expression {
  const formula = expandFormula(spec.formula);
  if (!estimator.hasLink || estimatorIn(formula).hasLink) return formula.response;
  const plan = unlessRefused(() => planModel(spec, data.table));
  return transformed(plan?.scale.base ?? peelTransform(formula.response)[1], 'none');
}

/** An offset is on the linear predictor's scale, so it means the same only where that scale stays. */
const keepsOffsets = (from: Estimator, to: Estimator): boolean =>
  from.hasLink ? Boolean(from.takesExposure && to.takesExposure) : !to.hasLink;

/** With the settings and offsets that the new kind has a use for. */
function asKind(formula: Formula, estimator: Estimator): Formula {
  if (estimator === estimatorIn(formula)) return formula;
  // One kind's penalty is on another scale than the next's.
  const carries = (name: string): boolean =>
    name === SUBSET || (name in estimator.settings.shape && name !== 'lambda');
  const kept = {
    name: estimator.name,
    settings: formula.kind?.settings.filter(({ name }) => carries(name)) ?? [],
  };
  const { settings } = withSetting(kept, FAMILY, estimator.family ?? null);
  return {
    ...formula,
    kind: estimator.name === PLAIN_KIND && !settings.length ? undefined : { name: estimator.name, settings },
    offsets: keepsOffsets(estimatorIn(formula), estimator) ? formula.offsets : [],
  };
}

/** A kind that has a logistic family takes it for a yes or no, and for a share that has its trials. */
export function formulaOfKind(spec: ModelSpec, named: Estimator, data: Data): Formula {
  const formula = expandFormula(spec.formula);
  const isYesNo = (): boolean | undefined =>
    estimatorIn(formula).takesTrials ??
    unlessRefused(() => estimatorNamed(suggestedKind(alone(formula.response), data)).takesTrials);
  const estimator = named.logistic && isYesNo() ? named.logistic : named;
  return { ...asKind(formula, estimator), response: responseFor(estimator, spec, data) };
}

/** Without its terms a response is judged once, however they are edited. */
const alone = (response: Expression, weights?: string): ModelSpec => ({
  formula: printFormula({
    kind: undefined,
    response,
    terms: [],
    intercept: true,
    offsets: [],
    grouping: undefined,
  }),
  weights,
});

function suits({ name, family }: Estimator, response: ModelSpec, data: Data): boolean {
  const choices = unlessRefused(() => kindChoices(response, data)) ?? [];
  return choices.some((choice) => choice.name === (family ?? name) && !choice.fault);
}

export const suitedKinds = (spec: ModelSpec, data: Data): Estimator[] =>
  NAMED_ESTIMATORS.filter((estimator) =>
    suits(estimator, alone(responseFor(estimator, spec, data), spec.weights), data),
  );

/** A first model of a column: of the kind that it suggests, with no terms. */
export function firstFormula(column: string, data: Data): string {
  const start = alone(columnRef(column));
  return printFormula(asKind(expandFormula(start.formula), estimatorNamed(suggestedKind(start, data))));
}

/** Whether the weights are the trials of a share, and so belong to that response alone. */
export function hasTrials(spec: ModelSpec, data: Data): boolean {
  const formula = expandFormula(spec.formula);
  const estimator = estimatorIn(formula);
  return Boolean(estimator.takesTrials) && !suits(estimator, alone(formula.response), data);
}

/** The kind stays if it suits the new column, except that a yes or no gets a kind that is made for one, unless it has groups. */
export function withResponse(spec: ModelSpec, column: string, data: Data): ModelSpec {
  const formula = withoutColumns(expandFormula(spec.formula), [column]);
  const now = estimatorIn(formula);
  const source = columnRef(column);
  const weights = spec.weights === column ? undefined : spec.weights;
  const suggested = estimatorNamed(suggestedKind(alone(source), data));
  const isYesNo = suggested.takesTrials;
  const stays = (now.takesTrials || !isYesNo || formula.grouping) && suits(now, alone(source, weights), data);
  const { logistic } = estimatorNamed(now.name);
  const inFamily = logistic && (isYesNo ? logistic : estimatorNamed(now.name));
  const estimator = stays ? now : (inFamily ?? suggested);
  const transform = now.hasLink || estimator.hasLink ? 'none' : peelTransform(formula.response)[0];
  return {
    ...spec,
    formula: printFormula({ ...asKind(formula, estimator), response: transformed(source, transform) }),
    weights: (isYesNo || !stays) && hasTrials(spec, data) ? undefined : weights,
  };
}

/** The same question with no terms yet: its kind, response, event, offsets and trials. */
export function emptied({ formula: text, factors = [], weights }: ModelSpec): ModelSpec {
  const formula = expandFormula(text);
  const event = factors.filter(({ column }) => columnsIn(formula.response).includes(column));
  return {
    formula: printFormula({ ...formula, terms: [], intercept: true }),
    ...(event.length > 0 && { factors: event }),
    ...(weights !== undefined && estimatorIn(formula).takesTrials && { weights }),
  };
}

/** Out of some trials, a column that passes 1 counts the events, and any other is their share. */
export function countsEvents(column: Column, { table, rows }: Data): boolean {
  if (column.kind !== 'numeric' || !(column.extent.max > 1)) return false;
  return remember(
    countsEvents,
    [column, rows],
    () => extentOf(evaluate(columnRef(column.name), table, rows)).max > 1,
  );
}
