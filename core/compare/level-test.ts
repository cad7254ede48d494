import { planModel } from '../design/plan';
import type { ModelSpec, RobustErrors } from '../design/spec';
import type { NestedTest } from '../estimators/comparing';
import { estimatorOf, fitModel } from '../estimators/fit-model';
import { addTerms } from '../formula/edit/terms';
import { call, columnRef, columnsIn, type Expression } from '../formula/expression';
import { printExpression } from '../formula/print';
import { printFormula } from '../formula/print-formula';
import { conjuncts, fixedValue, isAmong, subsetOf, withSubset } from '../formula/subset';
import { expandFormula, type Formula } from '../formula/terms';
import { specKey } from '../model/key';
import { unlessRefused } from '../notice/notice';
import type { Data } from '../table/data';

/** Models that are alike but for the level of one column that each is fitted to. */
export interface Family<Model> {
  column: string;
  members: { model: Model; value: Expression }[];
  /** What they have in common, with the rest of their condition. */
  shared: ModelSpec;
}

const restricted = (formula: Formula, parts: readonly Expression[]): Formula => ({
  ...formula,
  kind: withSubset(formula.kind, parts),
});

/** Each way to read a model as one level's, by the last part of its condition first. */
function readings(spec: ModelSpec): { column: string; value: Expression; shared: ModelSpec }[] {
  const formula = unlessRefused(() => expandFormula(spec.formula));
  const parts = conjuncts(subsetOf(formula?.kind));
  return parts
    .flatMap((part, k) => {
      const fixed = fixedValue(part);
      if (!formula || !fixed) return [];
      const shared = { ...spec, formula: printFormula(restricted(formula, parts.toSpliced(k, 1))) };
      return { column: fixed.column.name, value: fixed.value, shared };
    })
    .reverse();
}

/** The family of `own`, with one model for each level. Undefined if no other level has such a model. */
export function familyOf<Model extends { spec: ModelSpec }>(
  models: readonly Model[],
  own: Model,
): Family<Model> | undefined {
  const families = readings(own.spec).map(({ column, shared }): Family<Model> => {
    const members = new Map<string, Family<Model>['members'][number]>();
    for (const model of models)
      for (const { value, ...other } of readings(model.spec)) {
        const isAlike = other.column === column && specKey(other.shared) === specKey(shared);
        const key = printExpression(value);
        if (isAlike && (model === own || !members.has(key))) members.set(key, { model, value });
      }
    return { column, shared, members: [...members.values()] };
  });
  return families.find(({ members }) => members.length > 1);
}

const responseKey = ({ formula }: ModelSpec): string => columnsIn(expandFormula(formula).response).join();

/** Models of the same response, for levels that the family of `own` lacks: they differ from it in more than their level. */
export function unlikeLevels<Model extends { spec: ModelSpec }>(
  models: readonly Model[],
  own: Model,
): Omit<Family<Model>, 'shared'> | undefined {
  const family = familyOf(models, own);
  return readings(own.spec)
    .filter(({ column }) => !family || column === family.column)
    .map(({ column, value: ownValue }) => {
      const covered = new Set(
        (family?.members ?? [{ value: ownValue }]).map(({ value }) => printExpression(value)),
      );
      const members = models.flatMap((model) =>
        readings(model.spec)
          .filter((other) => other.column === column && !covered.has(printExpression(other.value)))
          .filter(() => responseKey(model.spec) === responseKey(own.spec))
          .map(({ value }) => ({ model, value })),
      );
      return { column, members };
    })
    .find(({ members }) => members.length);
}

/**
 * Whether the levels need coefficients of their own: one model of all their rows, against the same with every term
 * crossed with the column. For least squares that is Chow's test. Throws InputError if either cannot be fitted.
 */
export function levelTest<Model>(
  { column, members, shared }: Family<Model>,
  data: Data,
  errors?: RobustErrors,
): { test: NestedTest; rows: number } | { reason: string } {
  const formula = expandFormula(shared.formula);
  const levels = isAmong(
    columnRef(column),
    members.map(({ value }) => value),
  );
  const pooled = restricted(formula, [...conjuncts(subsetOf(formula.kind)), levels]);
  const factor = call('factor', columnRef(column));
  const apart = addTerms(
    pooled,
    [...(formula.intercept ? [[]] : []), ...formula.terms].map((term) => [...term, factor]),
  );
  const estimator = estimatorOf(planModel(shared, data.table));
  if (!estimator.nestedTest) return { reason: 'this kind of model has none' };
  const [reduced, full] = [pooled, apart].map((each) =>
    fitModel({ ...shared, formula: printFormula(each) }, data),
  );
  const test = estimator.nestedTest(reduced, full, errors);
  return 'reason' in test ? test : { test, rows: full.rows.length };
}
