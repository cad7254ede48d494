import type { FactorVariable } from '../../design/encoding';
import { levelsIn } from '../../design/factor';
import { columnRef, columnsIn, type Expression, nodesOf } from '../../formula/expression';
import { randomGroup } from '../../formula/grouping';
import { parseExpression } from '../../formula/parse';
import type { Fit } from '../../model/fit';
import { lineageOf, predictorNamed } from '../../model/grid';
import { absorbedColumns, groupLabels } from '../../model/groups';
import { positionOf } from '../../model/positions';
import { standInsOf } from '../../model/stand-ins';
import { sourceColumns } from '../../project/prediction/rows';
import { cellText, dateText } from '../../table/cell-text';
import { ownRowInputs } from '../../table/computed';
import { type Column, columnNamed, findColumn, type Table } from '../../table/table';
import { held, LATER, type Scope, toExcel, toText } from './arithmetic';
import { levelValue, lookUp, realLevels } from './levels';
import { SERIAL_OF_1970 } from './recalculate';
import type { SheetCell, Value } from './sheet';
import { rowFormula } from './summaries';
import { quoted, shortName, type Workings } from './workings';

/** A cell that the user fills in. */
export interface Input {
  column: Column;
  /** A new group and a weight may be left blank. */
  role: 'predictor' | 'group' | 'weight';
}

/** Excel's dates are right from 1900-03-01, which is its day 61. */
const FIRST_SERIAL = 61;
/** Excel shows no more in a drop-down list. */
const MOST_CHOICES = 32_767;

const columnOf = (data: Table, { plan }: Fit, name: string): Column =>
  findColumn(plan.lineage, name) ?? findColumn(plan.table, name) ?? columnNamed(data, name);

/** As on the Predict tab: a computed column follows its inputs. */
export function inputsOf(data: Table, fit: Fit, needsWeight: boolean): Input[] {
  const names = sourceColumns(data, fit.plan).map(({ name }) => name);
  const inputs = names.map((name): Input => ({ column: columnOf(data, fit, name), role: 'predictor' }));
  const follows = (name: string): boolean => {
    const sources = ownRowInputs(data, columnOf(data, fit, name));
    return (
      inputs.some(({ column }) => column.name === name) || (sources.length > 0 && sources.every(follows))
    );
  };
  const offer = (name: string | undefined, role: Input['role']): void => {
    if (name !== undefined && !follows(name)) inputs.push({ column: columnOf(data, fit, name), role });
  };
  offer(randomGroup(fit.plan.formula), 'group');
  if (needsWeight) offer(fit.plan.spec.weights, 'weight');
  return inputs;
}

/** Dates that Excel has no number for are typed as text. */
const isEarly = (column: Column): boolean =>
  column.kind === 'date' && column.extent.min + SERIAL_OF_1970 < FIRST_SERIAL;

const entered = (column: Column, value: number): Value => {
  if (Number.isNaN(value)) return undefined;
  if (isEarly(column)) return dateText(Math.floor(value));
  return column.kind === 'date' ? value + SERIAL_OF_1970 : value;
};

/** What the input's cell holds for one of the data's rows. */
export const entryAt = ({ column }: Input, row: number): Value =>
  column.kind === 'categorical' ? cellText(column, row) || undefined : entered(column, column.values[row]);

/** Where the profiler starts. */
export function typicalEntry(fit: Fit, { column, role }: Input): Value {
  if (role !== 'predictor') return undefined;
  const predictor = predictorNamed(fit, column.name);
  const position = positionOf(predictor, undefined);
  if (predictor.kind === 'number') return entered(column, position);
  return column.kind === 'categorical'
    ? column.levels[predictor.stored[position]]
    : entered(column, predictor.stored[position]);
}

function readingOf(scope: Scope, { column, role }: Input, cell: string): string {
  if (role === 'weight') return `IF(ISNUMBER(${cell}),${cell},IF(${cell}&""="",0,NA()))`;
  if (role === 'group' && column.kind === 'categorical') return `${cell}&""`;
  if (column.kind === 'categorical') return `IF(${cell}&""="",NA(),${cell}&"")`;
  if (column.kind === 'numeric') return `IF(ISNUMBER(${cell}),${cell},NA())`;
  if (!isEarly(column))
    return `IF(ISNUMBER(${cell}),IF(${cell}<${FIRST_SERIAL},NA(),${cell}-${SERIAL_OF_1970}),NA())`;
  const [year, month, day] = ['1,4', '6,2', '9,2'].map((part) => `MID(${cell},${part})*1`);
  const later = held(
    scope,
    `${column.name}, ${LATER.years} years on`,
    `DATE(${year}+${LATER.years},${month},${day})`,
  );
  return `IF(AND(LEN(${cell})=10,MONTH(${later})=${month},DAY(${later})=${day}),${later}-${LATER.serial},NA())`;
}

/** `first` is the row of the first input. */
export function scopeOf(
  data: Table,
  fit: Fit,
  inputs: readonly Input[],
  first: number,
  workings: Workings,
): Scope {
  const addresses = new Map<string, string>();
  const scope: Scope = {
    workings,
    isText: (name) => columnOf(data, fit, name).kind === 'categorical',
    column(name) {
      const column = columnOf(data, fit, name);
      if (!addresses.has(name)) {
        const place = inputs.findIndex((input) => input.column.name === name);
        const translate = column.kind === 'categorical' ? toText : toExcel;
        const formula =
          place < 0
            ? translate(scope, rowFormula(column, data))
            : readingOf(scope, inputs[place], `B${first + place}`);
        addresses.set(
          name,
          held(scope, column.kind === 'date' ? `${name}, in days since 1970` : name, formula),
        );
      }
      return addresses.get(name) as string;
    },
  };
  return scope;
}

/** The columns whose being blank the model asks about, with is.na(), or fills. */
function testedForBlanks({ plan }: Fit): string[] {
  const computed = plan.lineage.columns.flatMap(({ formula }) => (formula ? parseExpression(formula) : []));
  const isTest = (node: Expression): boolean => node.type === 'call' && ['is.na', 'fill'].includes(node.name);
  return columnsIn(...[...plan.needed, ...computed].flatMap((each) => nodesOf(each)).filter(isTest));
}

function levelsOf(fit: Fit, { column, role }: Input): readonly string[] | undefined {
  if (role === 'weight') return undefined;
  if (role === 'group' || absorbedColumns(fit).includes(column.name)) return groupLabels(column, fit.rows);
  if (column.kind === 'categorical')
    return levelsIn({ kind: column.kind, expression: columnRef(column.name) }, lineageOf(fit));
  const predictor = predictorNamed(fit, column.name);
  return predictor.kind === 'factor' ? levelsIn(predictor.variable.source, lineageOf(fit)) : undefined;
}

/** What is said beside an input: whenever `test` holds, and always. */
interface Guide {
  note?: { test: string; text: string };
  hint: string;
}

function rangeGuide({ workings }: Scope, fit: Fit, { name, kind }: Column, value: string): Guide {
  const predictor = predictorNamed(fit, name);
  // An offset has no coefficient to be wrong about, so any exposure is in range.
  const isExposure =
    fit.plan.predictors.includes(name) && !fit.plan.variables.some((each) => columnsIn(each).includes(name));
  if (predictor.kind === 'factor' || !(predictor.min <= predictor.max)) return { hint: '' };
  const { min, max } = predictor;
  const ends = [min, max].map((end) =>
    kind === 'date' ? dateText(end) : String(Number(end.toPrecision(10))),
  );
  const hint = `In the data: ${ends.join(' to ')}`;
  if (isExposure) return { hint };
  const margin = workings.number(kind === 'date' ? 1e-9 : Number((1e-12 * (max - min)).toPrecision(1)));
  const low = workings.step(`Least ${name} in the data`, min);
  const high = workings.step(`Greatest ${name} in the data`, max);
  const test = `OR(${value}<${low}-${margin},${value}>${high}+${margin})`;
  workings.warn(test, `Extrapolates: ${shortName(name)} is outside the data’s range.`);
  return { hint, note: { test, text: 'Outside the data’s range' } };
}

function wanted(column: Column): string {
  if (column.kind !== 'date') return column.kind === 'numeric' ? 'a number' : 'a level';
  return isEarly(column) ? 'a date such as 1899-12-31' : 'a date after February 1900';
}

/** An input's row: its name, its cell, what it takes and what is wrong with it. Its checks go into the workings. */
export function inputCells(scope: Scope, fit: Fit, input: Input, row: number): SheetCell[] {
  const { workings } = scope;
  const { column, role } = input;
  const { name, kind } = column;
  const value = scope.column(name);
  const mayBeBlank = role !== 'predictor' || testedForBlanks(fit).includes(name);
  const isUnread = mayBeBlank ? `AND(ISERROR(${value}),B${row}&""<>"")` : `ISERROR(${value})`;
  workings.refuse(isUnread, `Enter ${wanted(column)} for ${shortName(name)}.`);

  const standIns = standInsOf(fit).filter((standIn) => standIn.column === name);
  for (const standIn of standIns) {
    const isBlank = `ISERROR(${value})`;
    const isOther = (factor: FactorVariable): string =>
      `AND(1-${isBlank},${lookUp(scope, { ...factor, levels: realLevels(factor) }).position}=0)`;
    const said = standIn.kind === 'rare' ? 'has a rare or unseen level' : 'is missing';
    workings.warn(
      standIn.kind === 'rare' ? isOther(standIn.factor) : isBlank,
      `Stand-in: ${shortName(name)} ${said}.`,
    );
  }

  const hasTimes = column.kind === 'date' && column.values.some((days) => days % 1);
  const dateStyle = hasTimes ? 'time' : 'date';
  const levels = levelsOf(fit, input);
  let guide: Guide = { hint: 'The row’s weight. Blank takes the mean weight' };
  let choices: string | undefined;
  if (levels) {
    const source = { kind, expression: columnRef(name) };
    const isExact = role === 'group' || absorbedColumns(fit).includes(name);
    const { range, position } = lookUp(scope, { label: name, source, levels, isExact });
    const test = `AND(${position}=0,B${row}&""<>"")`;
    const isLumped = standIns.some((standIn) => standIn.kind === 'rare');
    if (role !== 'group' && !isLumped)
      workings.refuse(test, `${shortName(name)} is not a level that the model was fitted to.`);
    const dates =
      kind === 'date' && levels.map((level) => entered(column, levelValue(source, level) as number));
    if (levels.length <= MOST_CHOICES) choices = dates ? workings.list(name, dates, dateStyle) : range;
    guide = {
      note: {
        test,
        text: role === 'group' ? 'A new group' : isLumped ? 'An unseen level' : 'Not in the list',
      },
      hint: `${choices ? 'Pick from the list' : 'Type a level'}${role === 'group' ? ', or leave blank for a new group' : ''}`,
    };
  } else if (role === 'predictor') guide = rangeGuide(scope, fit, column, value);

  const { note, hint } = guide;
  const otherwise = note ? `IF(IFERROR(${note.test},0),${quoted(note.text)},"")` : '""';
  const style = kind === 'categorical' || isEarly(column) ? 'text' : kind === 'date' ? dateStyle : 'number';
  const described = column.label === undefined ? name : `${column.label} (${name})`;
  return [
    { row, column: 0, value: column.unit ? `${described}, ${column.unit}` : described, style: 'wrapped' },
    { row, column: 1, style: `${style}Input`, choices },
    {
      row,
      column: 3,
      style: 'warning',
      formula: `IF(IFERROR(${isUnread},1),${quoted(`Enter ${wanted(column)}`)},${otherwise})`,
    },
    { row, column: 2, style: 'hint', value: hint },
  ];
}
