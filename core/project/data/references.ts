import { nodesOf } from '../../formula/expression';
import { parseExpression, parseFormula, partsOf, renameColumn, replaceSpan } from '../../formula/parse';
import { printExpression } from '../../formula/print';
import { unlessRefused } from '../../notice/notice';
import { withColumnRenamed } from '../../notice/renamed';
import { computeColumn } from '../../table/compute-column';
import { inputsOf, withDependents } from '../../table/computed';
import { withColumn } from '../../table/edit';
import { withLevels } from '../../table/levels';
import { type Column, columnNamed, type FactorColumn, type Table } from '../../table/table';
import { rewriteMarked, shared } from '../marked-values';
import { type Project, projectSchema } from '../project';

/** A formula that does not parse is left as it was typed. */
const whereParsed =
  (edit: (text: string) => string) =>
  (text: string): string =>
    unlessRefused(() => edit(text)) ?? text;

/** Changes each column of a table, and the formula of each computed one. */
const inTables =
  (formula: (text: string) => string, change: (column: Column) => Column) =>
  (table: Table): Table => {
    const columns = table.columns.map((column) => {
      const field = column.formula ? 'formula' : 'formerFormula';
      const text = column[field];
      return change(text ? shared(column, { ...column, [field]: formula(text) }) : column);
    });
    return shared(table, { ...table, columns: shared(table.columns, columns) });
  };

/** Renames a column in every table, formula and setting. */
export function renameEverywhere(project: Project, from: string, to: string): Project {
  const formula = whereParsed((text) => renameColumn(text, from, to));
  const newName = (name: string): string => (name === from ? to : name);
  const renamed = rewriteMarked(projectSchema, project, {
    formula,
    column: newName,
    notice: (notice) => withColumnRenamed(notice, from, to),
    table: inTables(formula, (column) => (column.name === from ? { ...column, name: to } : column)),
  });
  const { timeline } = renamed.table;
  if (!timeline) return renamed;
  const names = { time: newName(timeline.time), group: timeline.group && newName(timeline.group) };
  return { ...renamed, table: { ...renamed.table, timeline: { ...timeline, ...names } } };
}

/** Drops the filters, sorting and other records that belong to these columns. */
export const withoutRecordsOf = (project: Project, names: ReadonlySet<string>): Project =>
  rewriteMarked(projectSchema, project, { 'column-record': ({ column }) => !names.has(column) });

/** In comparisons such as g == "a". */
function renameComparedLevels(text: string, column: string, renamed: (level: string) => string): string {
  const whole = unlessRefused(() => parseFormula(text));
  const roots = whole ? partsOf(whole) : [parseExpression(text)];
  const levels = roots
    .flatMap((root) => nodesOf(root))
    .flatMap((node) => (node.type === 'binary' ? [[node.left, node.right]] : []))
    .filter((sides) => sides.some((side) => side.type === 'column' && side.name === column))
    .flatMap((sides) =>
      sides.flatMap((side) => (side.type === 'call' && side.name === 'c' ? nodesOf(side) : [side])),
    );
  return [...new Set(levels)].reduceRight((result, node) => {
    if (node.type !== 'text' || !node.span || renamed(node.value) === node.value) return result;
    const level = printExpression({ type: 'text', value: renamed(node.value) });
    return replaceSpan(result, node.span, level);
  }, text);
}

/** What a level is called now. A computed level has two names where only some of its rows took the new one. */
type NewNames = (level: string) => string[];

function withLevelsRenamed(project: Project, column: string, namesOf: NewNames): Project {
  const renamed = (level: string): string => (namesOf(level).includes(level) ? level : namesOf(level)[0]);
  const formula = whereParsed((text) => renameComparedLevels(text, column, renamed));
  return rewriteMarked(projectSchema, project, {
    formula,
    level: (level, owner) => (owner === column ? [...new Set([renamed(level), ...namesOf(level)])] : [level]),
    table: inTables(formula, (other) =>
      other.kind === 'categorical' && other.name === column
        ? withLevels(other, [...new Set(other.levels.map(renamed))], renamed)
        : other,
    ),
  });
}

/** In formulas and settings alone, for a computed column that has its new levels already. */
export function renameMentionedLevels(
  project: Project,
  column: string,
  renamed: (level: string) => string,
): Project {
  const formula = whereParsed((text) => renameComparedLevels(text, column, renamed));
  return rewriteMarked(projectSchema, project, {
    formula,
    level: (level, owner) => [owner === column ? renamed(level) : level],
    table: inTables(formula, (other) => other),
  });
}

/** Read from the rows, since a formula may pass a level on, or spell out one of the same name. */
function namesByRow(before: FactorColumn, after: FactorColumn, otherwise: NewNames): NewNames {
  const names = new Map(before.levels.map((level) => [level, new Set<string>()]));
  before.codes.forEach((code, row) => {
    if (code >= 0 && after.codes[row] >= 0)
      names.get(before.levels[code])?.add(after.levels[after.codes[row]]);
  });
  return (level) => (names.get(level)?.size ? [...(names.get(level) ?? [])] : otherwise(level));
}

/**
 * Renames a column's levels in every table, formula, reference level and filter, and likewise in the computed
 * columns that pass them on. Levels given one name merge.
 */
export function renameLevelsEverywhere(
  project: Project,
  column: string,
  renamed: (level: string) => string,
): Project {
  const namesOf: NewNames = (level) => [renamed(level)];
  let result = withLevelsRenamed(project, column, namesOf);
  const waiting = withDependents(project.table, [column]);
  waiting.delete(column);
  const follow = (name: string): void => {
    if (!waiting.has(name)) return;
    waiting.delete(name);
    const before = columnNamed(result.table, name);
    inputsOf(before).forEach(follow);
    const after = computeColumn(result.table, name, columnNamed(result.table, name).formula ?? '');
    if (before.kind === 'categorical' && after.kind === 'categorical')
      result = withLevelsRenamed(result, name, namesByRow(before, after, namesOf));
    result = { ...result, table: withColumn(result.table, after) };
  };
  waiting.forEach(follow);
  return result;
}
