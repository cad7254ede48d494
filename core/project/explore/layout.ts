import { InputError } from '../../notice/notice';
import type { Data } from '../../table/data';
import { fewValues, levelCounts } from '../../table/summary';
import { type Column, findColumn } from '../../table/table';
import type { ChartSpec, ChartType, Slot } from './settings';

export function columnIn({ table }: Pick<Data, 'table'>, { column: name }: Slot): Column {
  const column = findColumn(table, name);
  if (!column) throw new InputError(`The column ${name} is no longer in the data.`);
  return column;
}

/** A column on an axis. */
export interface Placed {
  column: Column;
  /** It is drawn as a number, and so can be logged unless it is a date. */
  isMeasured: boolean;
  canLog: boolean;
  isLogged: boolean;
}

/** What a spec comes to, given its columns' kinds. */
export interface ChartLayout {
  type: ChartType;
  /** Those that suit, the usual one first. */
  types: ChartType[];
  x?: Placed;
  y?: Placed;
  colour?: Column;
  panel?: Column;
}

const isNumber = (column?: Column): boolean => column?.kind === 'numeric';
const isFactor = (column?: Column): boolean => column?.kind === 'categorical';

export const hasTwoValues = (column: Column, { rows }: Data): boolean =>
  column.kind === 'categorical'
    ? levelCounts(column, rows).filter(Boolean).length === 2
    : fewValues(column.values, rows, 2)?.length === 2;

function typesFor(data: Data, x?: Column, y?: Column): ChartType[] {
  if (!x || !y) return isFactor(x ?? y) ? ['bars'] : ['histogram', 'boxes', 'bars'];
  if (isFactor(y)) {
    if (isFactor(x)) return ['bars'];
    return hasTwoValues(y, data) ? ['boxes', 'scatter', 'bars'] : ['boxes', 'bars'];
  }
  if (isFactor(x)) {
    if (!isNumber(y)) return ['boxes'];
    return hasTwoValues(y, data) ? ['bars', 'boxes'] : ['boxes', 'bars'];
  }
  if (!isNumber(y)) return ['scatter', 'boxes'];
  const isTime = x.kind === 'date' || x.name === data.table.timeline?.time;
  return isTime ? ['line', 'scatter', 'boxes', 'bars'] : ['scatter', 'line', 'boxes', 'bars'];
}

/** Undefined until a column is on x or y. */
export function chartLayout(data: Data, spec: ChartSpec): ChartLayout | undefined {
  const [x, y, colour, panel] = [spec.x, spec.y, spec.colour, spec.panel].map(
    (slot) => slot && columnIn(data, slot),
  );
  if (!x && !y) return undefined;
  const types = typesFor(data, x, y);
  const type = spec.type && types.includes(spec.type) ? spec.type : types[0];
  const place = (
    column: Column | undefined,
    slot: Slot | undefined,
    isGrouped: boolean,
  ): Placed | undefined => {
    if (!column) return undefined;
    const isMeasured = !isGrouped && !isFactor(column);
    // A bar stands on zero, which a log scale lacks.
    const canLog = isMeasured && isNumber(column) && type !== 'bars';
    return { column, isMeasured, canLog, isLogged: canLog && Boolean(slot?.log) };
  };
  const groupsX = type === 'bars' || (type === 'boxes' && y !== undefined && !isFactor(y));
  return {
    type,
    types,
    x: place(x, spec.x, groupsX),
    y: place(y, spec.y, type === 'bars' && !x),
    colour,
    panel,
  };
}
