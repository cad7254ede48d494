import { sharedFloats } from '../../../runtime/shared';
import { DAY_MS } from '../../../table/cell-text';
import { damaged } from '../cursor';
import type { DeclaredColumn, Texts } from '../frame';
import { classesOf, numbersOf, valuesOf, wordOf, wordsOf } from './attributes';
import { textsOf } from './number-texts';
import type { RObject } from './objects';
import { TYPE } from './stream';
import { clockDays } from './time-zone';

const MISSING_LONG = -(2n ** 63n);
const TRUTH = new Map([
  [0, 'FALSE'],
  [1, 'TRUE'],
]);

/** A vector as a column, with what there is to say of how it was read. */
export type Vector = Omit<DeclaredColumn, 'name'> & { remark?: string };

/** Whole numbers beyond 2⁵³ would lose digits, so a column that has any is text. */
function longValues(longs: BigInt64Array): Float64Array | Texts {
  const values = sharedFloats(longs.length);
  longs.forEach((long, row) => (values[row] = long === MISSING_LONG ? NaN : Number(long)));
  if (!values.some((value) => Math.abs(value) > Number.MAX_SAFE_INTEGER)) return values;
  return textsOf(longs, (long) => (long === MISSING_LONG ? '' : String(long)));
}

function factor(object: RObject, values: Float64Array): Vector {
  const levels = valuesOf(object.attribute('levels'));
  for (let row = 0; row < values.length; row++)
    if (values[row] === 0) values[row] = NaN;
    else if (values[row] < 0 || values[row] > levels.length) damaged('a factor has codes beyond its levels');
  return { values, isFactor: true, valueLabels: new Map(levels.map((level, i) => [i + 1, String(level)])) };
}

/** Times are read as R prints them. With no zone R uses the computer's, which would differ from reader to reader. */
function moments(object: RObject, values: Float64Array): Vector {
  const zone = wordOf(object, 'tzone');
  const utc = { values, toDays: (seconds: number) => seconds / 86_400 };
  if (zone === 'UTC' || zone === 'GMT') return utc;
  const toDays = zone ? clockDays(zone) : undefined;
  if (toDays) return { values, toDays, remark: `holds times as the clocks showed them in ${zone}` };
  return { ...utc, remark: `names no ${zone ? 'known ' : ''}time zone, so its times are in UTC` };
}

/** POSIXlt is a list of the parts of each time, from seconds to years since 1900. */
function clockTimes(object: RObject): Vector | undefined {
  const [seconds, minutes, hours, days, months, years] = object.items?.() ?? [];
  const parts = [seconds, minutes, hours, days, months, years].map(numbersOf);
  if (parts.some(({ length }) => length !== parts[0].length)) return undefined;
  const values = sharedFloats(parts[0].length);
  for (let row = 0; row < values.length; row++) {
    const [second, minute, hour, day, month, year] = parts.map((part) => part[row]);
    const date = new Date(0).setUTCFullYear(1900 + year, month, day);
    values[row] = (date + 1000 * (3600 * hour + 60 * minute + second)) / DAY_MS;
  }
  return { values, toDays: (count) => count };
}

/** The attributes of haven's labelled vectors. */
function labelled(object: RObject): Partial<Vector> {
  const labels = object.attribute('labels');
  const names = wordsOf(labels?.attribute('names'));
  const pairs = valuesOf(labels).map((value, i) => [value, names[i] ?? ''] as const);
  const range = numbersOf(object.attribute('na_range'));
  return {
    valueLabels: new Map(pairs.filter(([value, name]) => name && !Number.isNaN(value))),
    missing: valuesOf(object.attribute('na_values')),
    missingRange: range.length === 2 ? [range[0], range[1]] : undefined,
  };
}

/** Undefined for what no column can hold: lists, complex numbers and raw bytes. */
export function vectorOf(object: RObject): Vector | undefined {
  const classes = classesOf(object);
  if (classes.includes('POSIXlt')) return clockTimes(object);
  if (classes.includes('integer64') && object.longIntegers)
    return {
      values: longValues(object.longIntegers()),
      whyText: () => 'As numbers, its largest values would lose digits',
    };
  if (object.texts) return { values: object.texts(), ...labelled(object) };
  const values = object.numbers?.();
  if (!values) return undefined;
  if (object.type === TYPE.logical) {
    for (let row = 0; row < values.length; row++) if (values[row]) values[row] = 1;
    return { values, isFactor: true, valueLabels: TRUTH };
  }
  if (classes.includes('factor')) return factor(object, values);
  if (classes.includes('Date')) return { values, toDays: (days) => days };
  if (classes.includes('POSIXct')) return moments(object, values);
  if (!classes.includes('difftime') && !classes.includes('ITime')) return { values, ...labelled(object) };
  const units = wordOf(object, 'units') ?? 'secs';
  if (units === 'secs') return { values, isSeconds: true };
  return { values, remark: `holds durations, which were read as ${units === 'mins' ? 'minutes' : units}` };
}
