import { columnKey, type DesignColumn, type Encoding } from '../../../design/encoding';
import { printExpression } from '../../../formula/print';
import { type Term, termKey } from '../../../formula/terms';
import { coefficients, type Estimate } from '../../../infer/estimates';
import { trendLabel, trendUnitsIn } from '../../../infer/trends';
import { covarianceFor, type Fit } from '../../../model/fit';
import { isShownColumn } from '../../../model/groups';
import { listText } from '../../../notice/phrases';
import { errorsOfModel } from '../../../project/errors';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { asTrends } from '../../../results/trends';

export interface Fitted {
  model: Model;
  fit: Fit;
}

/** One coefficient, in every model that has it. */
export interface AlignedRow {
  /** R's name. */
  name: string;
  label: string;
  /** Empty for the intercept. */
  term: Term;
  /** By model id. */
  estimates: Map<number, Estimate>;
}

/**
 * What a column's name leaves unsaid: the level that a factor is measured from, and the centres, scales and
 * knots that a number took from its rows. Coefficients that differ in these are different quantities.
 */
function footing(
  { terms, variables }: Encoding,
  { term, parts }: DesignColumn,
): { key: string; from: string } {
  const pieces = parts.map((part, k): [unknown, string?] => {
    const variable = variables[terms[term].variables[k]];
    if (variable.kind === 'numeric') return [printExpression(variable.values[part])];
    const { name, coding, levels, reference } = variable;
    if (terms[term].everyLevel[k]) return [[name], 'zero'];
    return coding === 'effect'
      ? [[name, levels.toSorted()], 'the average']
      : [[name, levels[reference]], levels[reference]];
  });
  return {
    key: pieces
      .map(([key]) => JSON.stringify(key))
      .sort()
      .join(),
    from: listText(pieces.flatMap(([, from]) => from ?? [])),
  };
}

type Draft = AlignedRow & { from: string; owner: string };

/** Rows that would read alike say what sets them apart. */
function distinguished(rows: readonly Draft[]): AlignedRow[] {
  const alike = new Map<string, Draft[]>();
  for (const row of rows) alike.set(row.label, [...(alike.get(row.label) ?? []), row]);
  const origins = new Map<string, Set<string>>();
  for (const { term, from } of rows)
    origins.set(termKey(term), (origins.get(termKey(term)) ?? new Set<string>()).add(from));
  return rows.map(({ from, owner, ...row }) => {
    const twins = alike.get(row.label)?.filter((other) => other.from === from) ?? [];
    const remarks = [
      ...(from && origins.get(termKey(row.term))?.size !== 1 ? [`against ${from}`] : []),
      ...(twins.length > 1 ? [`as in ${owner}`] : []),
    ];
    return remarks.length ? { ...row, label: `${row.label} (${remarks.join(', ')})` } : row;
  });
}

/** A row for each coefficient, shared only by models in which it is the same quantity. A term's rows stay together. */
export function alignedRows(
  project: Project,
  entries: readonly Fitted[],
  { isPerDay = false, nameOf = (model: Model) => modelName(project.models, model) } = {},
): AlignedRow[] {
  const byTerm = new Map<string, Map<string, Draft>>();
  for (const { model, fit } of entries) {
    const { encoding } = fit;
    const perDay = coefficients(fit, project.confidence, covarianceFor(fit, errorsOfModel(project, model)));
    const estimates = isPerDay ? perDay : asTrends(fit, perDay);
    encoding.columns.forEach((column, j) => {
      if (!isShownColumn(fit, column)) return;
      const term = column.term < 0 ? [] : encoding.terms[column.term].term;
      const { key: basis, from } = footing(encoding, column);
      const key = JSON.stringify([columnKey(encoding, column), basis, isPerDay || trendUnitsIn(fit, column)]);
      const label = isPerDay ? column.label : trendLabel(fit, column);
      const rows = byTerm.get(termKey(term)) ?? new Map<string, Draft>();
      const row = rows.get(key) ?? {
        name: column.name,
        label,
        term,
        from,
        owner: nameOf(model),
        estimates: new Map(),
      };
      row.estimates.set(model.id, estimates[j]);
      byTerm.set(termKey(term), rows.set(key, row));
    });
  }
  return distinguished([...byTerm.values()].flatMap((rows) => [...rows.values()]));
}
