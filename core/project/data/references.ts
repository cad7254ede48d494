import { nodesOf } from '../../formula/expression';
import { parseExpression, parseFormula, partsOf, renameColumn, replaceSpan } from '../../formula/parse';
import { printExpression } from '../../formula/print';
import { unlessRefused } from '../../notice/notice';
import { computeColumn } from '../../table/compute-column';
import { inputsOf, withDependents } from '../../table/computed';
import { withColumn } from '../../table/edit';
import { withLevels } from '../../table/levels';
import type { Project } from '../project';
import { type Column, columnNamed, type FactorColumn } from '../../table/table';

type Fields = Record<string, unknown>;

/**
 * Passes every record under `value` through `change`, tables' columns included, and shares what stays the same.
 * So a setting follows a rename without being listed here, provided that its key follows the custom below.
 */
function rewriteRecords<Value>(value: Value, change: (record: Fields) => Fields): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) {
    if (typeof value[0] !== 'object') return value;
    const items = value.map((item: unknown) => rewriteRecords(item, change));
    return (items.every((item, i) => item === value[i]) ? value : items) as Value;
  }
  const old = value as Fields;
  const fresh = change(
    Object.fromEntries(Object.entries(old).map(([key, part]) => [key, rewriteRecords(part, change)])),
  );
  return (Object.keys(fresh).every((key) => fresh[key] === old[key]) ? value : fresh) as Value;
}

/** Steps are a history, and the source's settings speak of the file, so both keep the names they had. */
function rewriteProject(project: Project, change: (record: Fields) => Fields): Project {
  const { steps, source, ...data } = project.data;
  const rewritten = rewriteRecords({ ...project, data }, change);
  return { ...rewritten, data: { ...rewritten.data, steps, source } };
}

const isColumn = (record: Fields): record is Fields & Column => 'codes' in record || 'extent' in record;
const NAMES_A_COLUMN = /^(columns?|weights|responses?|predictors?|factors?|.*Columns?)$/;
const IS_A_FORMULA = /^(formulas?|.*Formulas?)$/;

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (!Array.isArray(value) || typeof value[0] !== 'string') return value;
  const texts = (value as string[]).map(change);
  return texts.every((text, i) => text === value[i]) ? value : texts;
}

/** In place. A formula that does not parse is left as it was typed. */
function editFormulas(record: Fields, edit: (text: string) => string): void {
  for (const key of Object.keys(record).filter((key) => IS_A_FORMULA.test(key)))
    record[key] = mapTexts(record[key], (text) => unlessRefused(() => edit(text)) ?? text);
}

/** Renames a column in every table, formula and setting. */
export function renameEverywhere(project: Project, from: string, to: string): Project {
  const renamed = (name: string): string => (name === from ? to : name);
  return rewriteProject(project, (record) => {
    editFormulas(record, (text) => renameColumn(text, from, to));
    for (const [key, value] of Object.entries(record))
      if (NAMES_A_COLUMN.test(key) || (key === 'name' && isColumn(record)))
        record[key] = mapTexts(value, renamed);
    return record;
  });
}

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
  return rewriteProject(project, (record) => {
    editFormulas(record, (text) => renameComparedLevels(text, column, renamed));
    if (isColumn(record) && record.kind === 'categorical' && record.name === column)
      return { ...withLevels(record, [...new Set(record.levels.map(renamed))], renamed) };
    if (record.column !== column) return record;
    for (const key of ['reference', 'level']) if (key in record) record[key] = mapTexts(record[key], renamed);
    if (Array.isArray(record.levels))
      record.levels = [...new Set((record.levels as string[]).flatMap(namesOf))];
    return record;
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
