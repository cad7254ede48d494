import { type Expression, unwrapped } from '../formula/expression';
import { printExpression } from '../formula/print';
import { InputError } from '../notice/notice';
import { sharedCodes } from '../runtime/shared';
import { cellText } from './cell-text';
import { rankLevels } from './level-order';
import { type Column, columnNamed, type Table } from './table';

/** The parts of `a:b:c`. Anything else is its own one part. */
export const crossed = (node: Expression): Expression[] =>
  node.type === 'binary' && node.operator === ':'
    ? [node.left, node.right].flatMap(crossed)
    : [unwrapped(node)];

export const isCombination = (node: Expression): boolean => crossed(node).length > 1;

/** Whoever crosses measurements means their product. */
function groupingPart(part: Expression, table: Table): Column {
  const column = part.type === 'column' ? columnNamed(table, part.name, part.span) : undefined;
  if (column && !(column.kind === 'numeric' && column.values.some((value) => Math.abs(value % 1) > 0)))
    return column;
  throw new InputError(
    `: combines columns of categories, dates or whole numbers, and ${printExpression(part)} is none. To multiply, write *.`,
    part.span,
  );
}

/** `block:variety` has a level such as "I:Victory" for each combination that occurs, and a gap where any part has one. */
export function combinations(node: Expression, table: Table): { codes: Int32Array; levels: string[] } {
  const parts = crossed(node).map((part) => groupingPart(part, table));
  const places = new Map<string, number>();
  const codes = sharedCodes(table.rowCount);
  for (let row = 0; row < codes.length; row++) {
    const cells = parts.map((part) => cellText(part, row));
    const label = cells.includes('') ? undefined : cells.join(':');
    if (label !== undefined && !places.has(label)) places.set(label, places.size);
    codes[row] = label === undefined ? -1 : (places.get(label) ?? -1);
  }
  const { levels, ranks } = rankLevels([...places.keys()]);
  codes.forEach((place, row) => (codes[row] = ranks[place] ?? -1));
  return { codes, levels };
}
