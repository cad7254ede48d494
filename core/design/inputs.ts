import { columnsIn, type Expression, rewrite } from '../formula/expression';
import { parseExpression } from '../formula/parse';
import { seasonsOf } from '../table/calendar';
import { everyInput, ownRowInputs, readsOtherRows } from '../table/computed';
import { learnedFormula } from '../table/summaries/learn';
import { type Column, columnNamed, findColumn, type Table } from '../table/table';

/** Where a model's predictors come from, as some of them may be computed from others. */
export interface Origins {
  /**
   * The columns that can be varied one at a time. They are the predictors, except that a computed one gives way
   * to its own inputs where it shares them with another: age and its computed square have the one input age.
   */
  inputs: readonly string[];
  /** The predictors and the groups' columns, and every column that they are computed from. */
  lineage: Table;
}

/** The names given, and those of every column that they are computed from, directly or not. */
function withAncestors(table: Table, names: Iterable<string>, parentsOf: typeof ownRowInputs): Set<string> {
  const found = new Set(names);
  for (const name of found) for (const input of parentsOf(table, columnNamed(table, name))) found.add(input);
  return found;
}

/** A season comes round at every stage of a trend, so it is varied apart from its date. */
const tiedInputs = (table: Table, column: Column): string[] =>
  isSeason(column) ? [] : ownRowInputs(table, column);

/** With the columns that its summaries are taken of, so that other rows can be given the same ones. */
const lineageInputs = (table: Table, column: Column): string[] =>
  readsOtherRows(column) ? [] : everyInput(table, column);

const isSeason = ({ formula }: Column): boolean =>
  formula !== undefined && seasonsOf(parseExpression(formula)) !== undefined;

/** A computed column that cannot move without another of `names`, and from which none of them is computed. */
function tiedColumn(table: Table, names: readonly string[]): string | undefined {
  const families = names.map((name) => withAncestors(table, [name], tiedInputs));
  const uses = new Map<string, number>();
  for (const family of families) for (const name of family) uses.set(name, (uses.get(name) ?? 0) + 1);
  return names.find((name, k) => uses.get(name) === 1 && [...families[k]].some((own) => uses.get(own) !== 1));
}

export function originsOf(
  predictors: readonly string[],
  table: Table,
  groups: readonly string[] = [],
): Origins {
  let inputs = predictors;
  for (let tied = tiedColumn(table, inputs); tied !== undefined; tied = tiedColumn(table, inputs)) {
    const opened = inputs.toSpliced(
      inputs.indexOf(tied),
      1,
      ...ownRowInputs(table, columnNamed(table, tied)),
    );
    inputs = [...new Set(opened)];
  }
  const columns = [...withAncestors(table, [...predictors, ...groups], lineageInputs)].map((name) =>
    columnNamed(table, name),
  );
  return { inputs, lineage: { ...table, columns } };
}

/** The formula of a computed column that has given way to its inputs. */
function openedFormula({ inputs, lineage }: Origins, name: string): Expression | undefined {
  const formula = findColumn(lineage, name)?.formula;
  return formula === undefined || inputs.includes(name)
    ? undefined
    : learnedFormula(formula, lineage).expression;
}

/** The inputs that move some of a model's variables, once each. */
export function inputsIn(origins: Origins, ...variables: readonly Expression[]): string[] {
  const names = columnsIn(...variables).flatMap((name) => {
    const formula = openedFormula(origins, name);
    return formula ? inputsIn(origins, formula) : [name];
  });
  return [...new Set(names)];
}

/** One of a model's variables as arithmetic on its inputs. Computed categories are no arithmetic, so they stay. */
export const spelledOut = (origins: Origins, variable: Expression): Expression =>
  rewrite(variable, (node) => {
    if (node.type !== 'column' || findColumn(origins.lineage, node.name)?.kind !== 'numeric') return node;
    const formula = openedFormula(origins, node.name);
    return formula ? spelledOut(origins, formula) : node;
  });

/** A model's own table, with the columns that its spelled-out variables read. */
export const withLineage = ({ lineage }: Origins, table: Table): Table => ({
  ...table,
  columns: [...table.columns, ...lineage.columns.filter(({ name }) => !findColumn(table, name))],
});
