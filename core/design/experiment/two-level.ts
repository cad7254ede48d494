import { indices } from '../../numeric/sums';
import type { Data } from '../../table/data';
import { fewValues } from '../../table/summary';
import { type Column, columnNamed, storedValues } from '../../table/table';
import type { DesignFactor } from './recognise';

export interface TwoLevelFactor extends DesignFactor {
  /** For each row, −1 at the low or first level, 1 at the other, and 0 at a centre point. */
  signs: number[];
  /** Whether its first level is the high one, as “high” is when it sorts before “low”. */
  isHighFirst: boolean;
}

const OPPOSITES = [
  'high low',
  'hi lo',
  'h l',
  '+ -',
  '+ −',
  'plus minus',
  'fast slow',
  'large small',
  'long short',
  'yes no',
  'on off',
];

/** Whether two levels, in this order, are named as a high and a low. */
export const startsHigh = (column: Column, codes: readonly number[]): boolean =>
  column.kind === 'categorical' &&
  OPPOSITES.includes(
    codes
      .map((code) => column.levels[code])
      .join(' ')
      .toLowerCase(),
  );

/** In coded units: how far a run may have missed its planned setting. */
const NEAR = 0.25;

/** Undefined unless the column has two levels on these rows, and perhaps their midpoint. */
export function twoLevelFactor(
  { column, ends }: DesignFactor,
  { table, rows }: Data,
): TwoLevelFactor | undefined {
  const found = columnNamed(table, column);
  const values = storedValues(found);
  const isNumber = found.kind === 'numeric';
  const levels = ends ?? fewValues(values, rows, isNumber ? 3 : 2);
  if (!levels || levels.length < 2 || found.kind === 'date' || (!isNumber && levels[0] < 0)) return undefined;
  const isHighFirst = startsHigh(found, levels);
  const low = levels[isHighFirst ? 1 : 0];
  const high = levels[isHighFirst ? 0 : levels.length - 1];
  const coded = Array.from(rows, (row) => (2 * values[row] - low - high) / (high - low));
  const signs = coded.map((value) => Math.round(value) + 0);
  const isOnLevels = coded.every((value, i) => Math.abs(value - signs[i]) <= NEAR && Math.abs(signs[i]) <= 1);
  if (!isOnLevels || !signs.includes(-1) || !signs.includes(1)) return undefined;
  return { column, ends: isNumber ? [low, high] : undefined, signs, isHighFirst };
}

/** Those that have a middle level. */
export const centredFactors = (factors: readonly TwoLevelFactor[]): TwoLevelFactor[] =>
  factors.filter(({ signs }) => signs.includes(0));

/** Whether the factors that have a middle level are only ever at it together, as at centre points. */
export function sharesCentres(factors: readonly TwoLevelFactor[]): boolean {
  const [first, ...others] = centredFactors(factors);
  return others.every(({ signs }) => signs.every((sign, i) => !sign === !first.signs[i]));
}

/** A product of factors, by their positions. */
export type Product = readonly number[];

/** Effects that have one column on the factorial runs, but for its sign. */
export interface AliasSet {
  leader: Product;
  aliases: { product: Product; sign: number }[];
  /** The column does not vary within any block. */
  isBlocked: boolean;
}

const MOST_SETS = 127;

/** The positions of the rows that are not centre points. */
export const cornersOf = (factors: readonly TwoLevelFactor[]): number[] =>
  indices(factors[0].signs.length).filter((i) => factors.every(({ signs }) => signs[i]));

/** The highest order to which aliases are named. */
export const aliasOrder = (factors: number): number => (factors <= 8 ? 3 : 2);

/**
 * The effects that the runs can tell apart, simplest first, as far as `MOST_SETS` of them. Each of `preferred` leads its
 * set, unless an earlier one does. `blocks` has each row's block.
 */
export function aliasSets(
  factors: readonly TwoLevelFactor[],
  preferred: readonly Product[],
  blocks?: ArrayLike<number>,
): AliasSet[] {
  const settingAt = (i: number): string => `${blocks?.[i]} ${factors.map(({ signs }) => signs[i]).join()}`;
  const runs = [...new Map(cornersOf(factors).map((i) => [settingAt(i), i])).values()];
  const sets = new Map<string, AliasSet & { sign: number }>();
  const seen = new Set<string>();
  // The blocks' own sets take no room, or a lost run would push out an effect that can still be estimated.
  let room = runs.length - 1;
  const add = (product: Product, mayLead: boolean, isNamed: boolean): void => {
    if (seen.has(product.join())) return;
    seen.add(product.join());
    const column = runs.map((i) => product.reduce((sign, k) => sign * factors[k].signs[i], 1));
    const key = column.map((sign) => Number(sign === column[0])).join('');
    const set = sets.get(key);
    if (set && isNamed) set.aliases.push({ product, sign: set.sign * column[0] });
    if (set || !key.includes('0')) return;
    const byBlock = new Map(runs.map((i, run) => [blocks?.[i], column[run]]));
    const isBlocked = runs.every((i, run) => byBlock.get(blocks?.[i]) === column[run]);
    if (!mayLead && !isBlocked) return;
    if (!isBlocked) room--;
    sets.set(key, { leader: product, aliases: [], isBlocked, sign: column[0] });
  };
  for (const product of preferred) add(product, true, true);
  let products: Product[] = indices(factors.length).map((k) => [k]);
  for (let order = 1; products.length; order++) {
    const isNamed = order <= aliasOrder(factors.length);
    const fresh = products.filter((product) => !seen.has(product.join())).length;
    const mayLead = order < 3 || runs.length <= MOST_SETS + 1 || sets.size + fresh <= MOST_SETS;
    if (!isNamed && (!mayLead || sets.size >= runs.length - 1)) break;
    for (const product of products) add(product, order === 1 || (mayLead && room > 0), isNamed);
    products = products.flatMap((product) =>
      indices(factors.length)
        .slice(product[product.length - 1] + 1)
        .map((k) => [...product, k]),
    );
  }
  return [...sets.values()];
}
