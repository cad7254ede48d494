import type { ModelSpec } from '../design/spec';
import { groupedEstimator } from '../estimators/fit-model';
import { NAMED_ESTIMATORS } from '../estimators/registry';
import { columnOf, peelTransform, type Transform } from '../formula/edit/variable';
import { exposureOf } from '../formula/exposure';
import { PLAIN_KIND } from '../formula/kind';
import { variableLabel } from '../formula/label';
import { expandFormula } from '../formula/terms';
import type { Fit } from '../model/fit';
import { countsEvents, estimatorIn, eventsOf, hasTrials, suitedKinds } from '../project/models/kinds';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { findColumn } from '../table/table';

interface KindView {
  name: string;
  label: string;
  hint?: string;
  isSuited: boolean;
  /** Columns of trials that would make it suit. */
  trials: string[];
}

/** What the builder shows beside the response. A control that does not apply to the model is absent. */
export interface ResponseView {
  column?: string;
  label: string;
  kind: string;
  kinds: KindView[];
  transform?: Transform;
  outcome?: { event: string; other: string };
  /** `offset` is what was typed, where that is no plain exposure. */
  exposure?: { column: string | null; offset?: string };
  /** The columns that could be a share's trials, in place of weights. */
  trials?: string[];
}

/** Trials are whole numbers, and no fewer than the events. */
function canBeTrials(trials: Float64Array, y: Float64Array, isShare: boolean, rows: RowSet): boolean {
  for (const row of rows) {
    if (Number.isNaN(trials[row] + y[row])) continue;
    if (!Number.isInteger(trials[row]) || y[row] < 0 || y[row] > trials[row]) return false;
    if (!isShare && !Number.isInteger(y[row])) return false;
  }
  return true;
}

function trialColumns(name: string | undefined, data: Data): string[] {
  const { table, rows } = data;
  const response = name === undefined ? undefined : findColumn(table, name);
  if (response?.kind !== 'numeric') return [];
  const isShare = !countsEvents(response, data);
  return table.columns
    .filter(
      (column) =>
        column !== response &&
        column.kind === 'numeric' &&
        column.extent.max > 1 &&
        remember(trialColumns, [response, column, rows], () =>
          canBeTrials(column.values, response.values, isShare, rows),
        ),
    )
    .map((column) => column.name);
}

export function responseView(spec: ModelSpec, data: Data, fit?: Fit): ResponseView {
  const formula = expandFormula(spec.formula);
  const estimator = estimatorIn(formula);
  const [transform, source] = peelTransform(formula.response);
  const column = eventsOf(formula, spec.weights) ?? columnOf(source);
  const outcome = fit?.encoding.outcome;
  const suited = suitedKinds(spec, data);
  const trials = outcome ? [] : trialColumns(column, data);
  // A random intercept takes the place of least squares, whereas absorbed factors keep it.
  const grouped = formula.grouping?.style === 'mixed' ? groupedEstimator(formula.grouping) : undefined;
  const exposure = exposureOf(formula);
  const offset = formula.offsets.map((each) => variableLabel(each)).join(' + ');
  return {
    column,
    label: variableLabel(source),
    kind: estimator.name,
    kinds: NAMED_ESTIMATORS.map((each) => ({
      name: each.name,
      label: (each.name === PLAIN_KIND && grouped ? grouped : each).label,
      hint: each.hint,
      isSuited: suited.includes(each),
      trials: each.takesTrials && !suited.includes(each) ? trials : [],
    })),
    transform: transform === 'none' && (estimator.hasLink || outcome) ? undefined : transform,
    outcome,
    exposure:
      estimator.takesExposure || offset
        ? {
            column: exposure ?? null,
            offset: estimator.takesExposure && exposure ? undefined : offset || undefined,
          }
        : undefined,
    trials:
      spec.weights !== undefined && hasTrials(spec, data)
        ? [...new Set([...trials, spec.weights])]
        : undefined,
  };
}
