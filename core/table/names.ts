import type { Labels } from '../formula/label';
import { remember } from '../runtime/remember';
import type { Column, Table } from './table';

/** `name`, or the first of name_2, name_3 and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`;
  return free;
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** On one line, and without the backticks that quote names in formulas. */
export const cleanName = (text: string): string => oneLine(text).replaceAll('`', "'");

export const defaultName = (position: number): string => `column${position + 1}`;

const LONGEST_SHOWN_LABEL = 40;
const CUT_LABEL = 32;

/** Cut with an ellipsis, between words if that loses little. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const start = text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '');
  const space = text.lastIndexOf(' ', start.length);
  return `${space > 0.7 * most ? start.slice(0, space) : start}…`;
}

/** "Body weight (kg)", for an axis or a heading. */
export const inUnit = (label: string, unit?: string): string => (unit ? `${label} (${unit})` : label);

/** Only these are known to be plurals: "ms" and "Celsius" are not. */
const PLURAL_UNIT =
  /^(year|month|week|day|hour|minute|second|dollar|euro|pound|mile|(kilo|centi|milli)?(metre|meter|gram|litre|liter)|tonne|ton|acre|hectare|degree|point|unit)s$/i;

const unitOfOne = (unit: string): string => (PLURAL_UNIT.test(unit) ? unit.slice(0, -1) : unit);

/** "2.3 cm", "1 year", "$40" or "17.7 × $1,000". */
export function amountText(size: string, unit?: string): string {
  if (!unit) return size;
  if (/^[$£¥]$/.test(unit)) return size.replace(/^[−-]?/, (sign) => sign + unit);
  if (/^\p{Sc}?\d[\d,]/u.test(unit)) return size === '1' ? unit : `${size} × ${unit}`;
  return `${size}${unit === '%' ? '' : ' '}${size === '1' ? unitOfOne(unit) : unit}`;
}

/** The unit of a difference. "2% higher" would be read as a ratio. */
export function changeUnit(unit: string | undefined, isOne = false): string | undefined {
  if (unit && /^(%|per ?cent)$/i.test(unit)) return `percentage point${isOne ? '' : 's'}`;
  return unit && isOne ? unitOfOne(unit) : unit;
}

/** What tables, axes and sentences call a column: "Body weight", or with its unit "Body weight (kg)". */
export function displayName(
  {
    name,
    label,
    unit,
    kind = 'numeric',
  }: Pick<Column, 'name' | 'label' | 'unit'> & Partial<Pick<Column, 'kind'>>,
  { withUnit = false } = {},
): string {
  // Questions of one survey often begin alike.
  const isLong = label && label.length > LONGEST_SHOWN_LABEL;
  const shown = isLong ? `${shortened(label, CUT_LABEL)} [${name}]` : label || name;
  return withUnit && kind === 'numeric' ? inUnit(shown, unit) : shown;
}

/** Of the columns that have one. */
export const columnLabels = ({ columns }: Table): Labels =>
  new Map(columns.filter(({ label }) => label).map((column) => [column.name, displayName(column)]));

/** The table as results see it: a label that another column would be shown by too is followed by the name. */
export function withDistinctLabels(table: Table): Table {
  if (!table.columns.some(({ label }) => label)) return table;
  return remember(withDistinctLabels, [table], () => {
    const uses = new Map<string, number>();
    for (const shown of table.columns.map((column) => displayName(column)))
      uses.set(shown, (uses.get(shown) ?? 0) + 1);
    const columns = table.columns.map((column) => {
      const { label, name } = column;
      if (!label || label === name || uses.get(displayName(column)) === 1) return column;
      return remember(withDistinctLabels, [column], () => ({ ...column, label: `${label} [${name}]` }));
    });
    return columns.some((column, k) => column !== table.columns[k]) ? { ...table, columns } : table;
  });
}
