import { planModel, specFor } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { usableRows } from '../design/usable-rows';
import { estimatorOf, fitModel } from '../estimators/fit-model';
import { leastSquares } from '../estimators/least-squares/estimator';
import { isLeastSquares, type LeastSquaresFit } from '../estimators/least-squares/fit';
import { fitRows } from '../estimators/least-squares/fitting';
import { type Formula, termKey } from '../formula/terms';
import type { Fit } from '../model/fit';
import { InputError } from '../notice/notice';
import { indices } from '../numeric/sums';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { chosenBy } from './best/find';
import { boxCox, type BoxCox, powerOf } from './box-cox';
import { forcedAmong, unforcedRemarks, widestFormula, withoutIdleCandidates } from './candidates';
import { checkPassSize, type OnProgress } from './effort';
import { type FormSearch, searchForms } from './forms';
import { checkSearch } from './offered';
import { type Choosable, choosableOf, formulaOf, type Pool, poolOf, poolSpec, withNeeds } from './pool';
import type { Remark } from './remarks';
import { type CandidateRule, type Stage, stageName } from './settings';
import { type Path, stepwise } from './stepwise';
import { bestSubsets, chosenSubset, type Subset } from './subsets';
import { pooledTerrain, refittedTerrain } from './terrains';

function leastSquaresFit(spec: ModelSpec, data: Data): LeastSquaresFit {
  const fit = fitModel(spec, data);
  if (!isLeastSquares(fit)) throw new InputError('This search is for least-squares models.');
  return fit;
}

type StageOf<Kind extends Stage['kind']> = Extract<Stage, { kind: Kind }>;

type Findings =
  | { kind: 'best'; stage: StageOf<'best'> }
  | { kind: 'boxcox'; stage: StageOf<'boxcox'>; fit: LeastSquaresFit; profile: BoxCox }
  | { kind: 'forms'; stage: StageOf<'forms'>; fit: LeastSquaresFit; forms: FormSearch }
  | { kind: 'stepwise'; stage: StageOf<'stepwise'>; pool: Choosable; path: Path }
  | { kind: 'subsets'; stage: StageOf<'subsets'>; fit: LeastSquaresFit; pool: Pool; subsets: Subset[] };

export type StageOutcome = Findings & {
  /** Of the starting model, of every candidate or of the chosen one. Its rows are those of the search. */
  fit: Fit;
  chosen: Formula;
  remarks: Remark[];
};

export type StageOutcomeOf<Kind extends Stage['kind']> = Extract<StageOutcome, { kind: Kind }>;

/** For a search inside a fold, which nobody will ask for again. */
interface Rerun {
  /** The fold's own rows too. Its model must be defined on them, so they limit the forms that are tried. */
  domain: RowSet;
  report: OnProgress;
}

/** Every candidate, and the spec that is fitted to search among them. */
export function candidatesOf(
  start: ModelSpec,
  { scope, ignoredColumns }: CandidateRule,
  { table, rows }: Data,
): { formula: Formula; spec: ModelSpec; remarks: Remark[] } {
  const plan = planModel(start, table);
  const rule = { scope, ignoredColumns, forcedFormulas: [] };
  const usable = usableRows(plan, rows).rows;
  return remember(candidatesOf, [plan, table, usable, JSON.stringify(rule)], () => {
    const { formula: widest, remarks } = widestFormula(plan, rule, { table, rows: usable });
    const formula = withoutIdleCandidates(start, widest, { table, rows: usable });
    return { formula, remarks, spec: poolSpec(start, formula, table) };
  });
}

/** One search from `start`, on the rows of `data` that all its candidates can use. Throws InputError if there can be none. */
export function runStage(start: ModelSpec, stage: Stage, data: Data, rerun?: Rerun): StageOutcome {
  const { table } = data;
  const report = rerun?.report ?? ((fraction: number) => checkpoint({ label: stageName(stage), fraction }));
  const remembered = <Value>(owner: object, key: (object | string)[], work: () => Value): Value =>
    rerun ? work() : remember(owner, key, work);
  function rowsFor(spec: ModelSpec): { rows: RowSet; remarks: Remark[] } {
    const plan = planModel(spec, table);
    const usable = usableRows(plan, data.rows);
    checkPassSize(usable.rows.length, plan.formula.terms.length);
    const isShort = usable.rows.length < data.rows.length;
    return {
      rows: usable.rows,
      remarks: isShort ? [{ code: 'rows-left-out', usable, offered: data.rows.length }] : [],
    };
  }
  function fitted(spec: ModelSpec): { fit: LeastSquaresFit; remarks: Remark[] } {
    const { rows, remarks } = rowsFor(spec);
    return {
      fit: rerun && rows.length ? fitRows(planModel(spec, table), rows) : leastSquaresFit(spec, data),
      remarks,
    };
  }

  const plan = planModel(start, table);
  const { formula } = plan;
  checkSearch(plan, stage);
  if (stage.kind === 'best') {
    const found = chosenBy(start, stage, data, rerun?.domain ?? data.rows, report);
    return { kind: 'best', stage, ...found, chosen: found.fit.plan.formula };
  }
  if (stage.kind === 'boxcox') {
    const { fit, remarks } = fitted(start);
    const profile = remembered(boxCox, [fit, String(stage.confidence)], () =>
      boxCox(fit, stage.confidence, report),
    );
    return {
      kind: 'boxcox',
      stage,
      fit,
      remarks,
      profile,
      chosen: { ...formula, response: powerOf(profile.base, profile.round) },
    };
  }
  if (stage.kind === 'forms') {
    const { fit, remarks } = fitted(start);
    const forms = remembered(searchForms, [fit], () =>
      searchForms(fit, rerun ? usableRows(fit.plan, rerun.domain).rows : fit.rows, report),
    );
    return {
      kind: 'forms',
      stage,
      fit,
      remarks: [...remarks, ...forms.remarks],
      forms,
      chosen: forms.best[0].formula,
    };
  }

  const candidates = candidatesOf(start, stage, data);
  const { terms } = candidates.formula;
  const choosable = choosableOf(candidates.formula);
  const forced = withNeeds(choosable, forcedAmong(terms, stage.forcedFormulas));
  const passedOver = [...candidates.remarks, ...unforcedRemarks(terms, stage.forcedFormulas)];
  const own = new Set(formula.terms.map(termKey));
  const first = indices(terms.length).filter((t) => own.has(termKey(terms[t])));
  function endOf({ steps }: Path): Formula {
    const last = steps[steps.length - 1];
    if (!last.terms.length && !formula.intercept) throw new InputError('No candidate can enter this model.');
    return formulaOf(choosable, last.terms);
  }

  if (stage.kind === 'stepwise' && estimatorOf(plan) !== leastSquares) {
    const { rows, remarks } = rowsFor(candidates.spec);
    const path = remembered(stepwise, [candidates, rows, JSON.stringify([first, stage])], () =>
      stepwise(refittedTerrain(start, choosable, { table, rows }), first, forced, stage, report),
    );
    const chosen = endOf(path);
    const fit = fitModel(specFor(start, chosen), { table, rows });
    return {
      kind: 'stepwise',
      stage,
      fit,
      pool: choosable,
      remarks: [...passedOver, ...remarks],
      path,
      chosen,
    };
  }

  const { fit, remarks } = fitted(candidates.spec);
  const pool = remembered(poolOf, [fit, terms.map(termKey).join('+')], () => poolOf(candidates.formula, fit));
  const shared = { fit, pool, remarks: [...passedOver, ...remarks] };
  if (stage.kind === 'subsets') {
    const subsets = remembered(bestSubsets, [pool, JSON.stringify([forced, stage.mostTerms])], () =>
      bestSubsets(pool, forced, stage.mostTerms, report),
    );
    return {
      kind: 'subsets',
      stage,
      ...shared,
      subsets,
      chosen: formulaOf(pool, subsets[chosenSubset(subsets, stage.choice)].terms),
    };
  }
  const path = remembered(stepwise, [pool, JSON.stringify([first, stage])], () =>
    stepwise(pooledTerrain(pool), first, forced, stage, report),
  );
  return { kind: 'stepwise', stage, ...shared, path, chosen: endOf(path) };
}

/** Each stage starts from what the one before it chose, and keeps to its rows. */
export function runSearch(
  start: ModelSpec,
  stages: readonly Stage[],
  data: Data,
  rerun?: Rerun,
): StageOutcome[] {
  const outcomes: StageOutcome[] = [];
  stages.forEach((stage, k) => {
    const last = outcomes.at(-1);
    const part = rerun && {
      ...rerun,
      report: (fraction: number) => rerun.report((k + fraction) / stages.length),
    };
    outcomes.push(
      runStage(
        last ? specFor(start, last.chosen) : start,
        stage,
        last ? { ...data, rows: last.fit.rows } : data,
        part,
      ),
    );
  });
  return outcomes;
}
