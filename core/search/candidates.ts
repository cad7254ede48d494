import { withoutIdleIndicators } from '../design/encoding';
import { factorSource, levelsIn } from '../design/factor';
import { type Plan, planModel, specFor } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { gapsIn, usableRows, withoutGaps } from '../design/usable-rows';
import { addTerms, removeTerms } from '../formula/edit/terms';
import { layersOf } from '../formula/edit/variable';
import { columnRef, columnsIn } from '../formula/expression';
import { groupColumns } from '../formula/grouping';
import { filledColumns } from '../formula/stand-ins';
import { fixedColumns } from '../formula/subset';
import { expandFormula, type Formula, MOST_MODEL_COLUMNS, type Term, termKey } from '../formula/terms';
import { InputError, unlessRefused } from '../notice/notice';
import { countText } from '../notice/phrases';
import { withSameRowDependents, withSources } from '../table/computed';
import type { Data } from '../table/data';
import { fewValues } from '../table/summary';
import { type Column, storedValues, type Table } from '../table/table';
import type { Obstacle, Remark } from './remarks';
import type { CandidateRule } from './settings';
import { twinsOf } from './twins';

const MOST_CANDIDATE_LEVELS = 100;

/** The columns that are not in the model and do not give its response away. */
export function otherColumns({ formula, scale, needed, spec }: Plan, table: Table): Column[] {
  const taken = withSameRowDependents(table, withSources(table, columnsIn(formula.response, scale.base)));
  for (const name of [...columnsIn(...needed), ...groupColumns(formula), ...fixedColumns(formula.kind)])
    taken.add(name);
  return table.columns.filter(({ name }) => !taken.has(name) && name !== spec.weights);
}

/** Why a column is no candidate, if there is a reason. */
function obstacleTo(column: Column, { table, rows }: Data): Obstacle | undefined {
  const variable = columnRef(column.name);
  const present = withoutGaps(rows, gapsIn([variable], { table, rows }));
  if (2 * present.length < rows.length) return 'mostly-missing';
  if (fewValues(storedValues(column), present, 1)) return 'constant';
  const source = factorSource(variable, table);
  const levels = source ? levelsIn(source, { table, rows: present }).length : 0;
  return levels > Math.min(MOST_CANDIDATE_LEVELS, present.length / 2) ? { levels } : undefined;
}

/** As `obstacleTo`, and a column that gives the model's response away is no candidate either. */
export function obstacleFinder(plan: Plan, data: Data): (column: Column) => Obstacle | undefined {
  const twins = twinsOf(data, columnsIn(plan.formula.response, plan.scale.base));
  const mirrors = withSameRowDependents(data.table, twins);
  return (column) => (mirrors.has(column.name) ? { mirrors: plan.scale.label } : obstacleTo(column, data));
}

function pairsOf({ terms }: Formula): Term[] {
  const mains = terms.flatMap((term) => (term.length === 1 && layersOf(term[0]).power === 1 ? term : []));
  const count = (mains.length * (mains.length + 1)) / 2;
  if (count >= MOST_MODEL_COLUMNS)
    throw new InputError(
      `With their interactions, ${mains.length} variables make ${countText(count)} candidates, and a search takes fewer than ${countText(MOST_MODEL_COLUMNS)}. Search the main effects first, then the interactions of those it keeps.`,
    );
  return mains.flatMap((first, k) =>
    mains
      .slice(k + 1)
      .filter((second) => !columnsIn(second).some((name) => columnsIn(first).includes(name)))
      .map((second) => [first, second]),
  );
}

/** The model with every candidate in it. `data` holds the rows that the model itself can use. */
export function widestFormula(
  plan: Plan,
  { scope, ignoredColumns }: CandidateRule,
  data: Data,
): { formula: Formula; remarks: Remark[] } {
  if (scope === 'model') return { formula: plan.formula, remarks: [] };
  const obstacleOf = obstacleFinder(plan, data);
  const others = otherColumns(plan, data.table)
    .filter(({ name }) => !ignoredColumns.includes(name))
    .map((column) => ({
      name: column.name,
      obstacle: obstacleOf(column),
    }));
  const mains = addTerms(
    plan.formula,
    others.flatMap(({ name, obstacle }) => (obstacle ? [] : [[columnRef(name)]])),
  );
  const unfit = others.flatMap(({ name, obstacle }) => (obstacle ? [{ name, obstacle }] : []));
  return {
    formula: scope === 'two-way' ? addTerms(mains, pairsOf(mains)) : mains,
    remarks: unfit.length ? [{ code: 'not-candidates', variables: unfit }] : [],
  };
}

/** Without the indicators of filled numbers that have no gap in the rows that all the candidates can use. */
export function withoutIdleCandidates(start: ModelSpec, formula: Formula, { table, rows }: Data): Formula {
  if (!filledColumns(...new Set(formula.terms.flat())).length) return formula;
  const plan = planModel(specFor(start, formula), table);
  const { terms } = withoutIdleIndicators(plan, usableRows(plan, rows).rows).formula;
  const kept = new Set(terms.map(termKey));
  return removeTerms(formula, (term) => !kept.has(termKey(term)));
}

const columnsKey = (term: Term): string => JSON.stringify(columnsIn(...term).sort());

/** Where the forced terms are among `terms`. A forced `x` is still found after it has become `log(x)`. */
export function forcedAmong(terms: readonly Term[], forcedFormulas: readonly string[]): number[] {
  return forcedFormulas.flatMap((text) => {
    const parsed = unlessRefused(() => expandFormula(`y ~ ${text}`));
    return (parsed?.terms ?? []).flatMap((forced) => {
      const same = terms.findIndex((term) => termKey(term) === termKey(forced));
      const place = same >= 0 ? same : terms.findIndex((term) => columnsKey(term) === columnsKey(forced));
      return place >= 0 ? [place] : [];
    });
  });
}

export function unforcedRemarks(terms: readonly Term[], forcedFormulas: readonly string[]): Remark[] {
  const absent = forcedFormulas.filter((text) => !forcedAmong(terms, [text]).length);
  return absent.length ? [{ code: 'not-forced', formulas: absent }] : [];
}
