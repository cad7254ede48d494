import { InputError } from '../../notice/notice';
import { counted, countText, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { bitCount } from '../aliases';

// A column of a two-level design is the mask of the base factors whose product it is: 7 is A × B × C.

/** Of minimum aberration, by runs: the added columns for one added factor, for two, and so on. */
// prettier-ignore
const GENERATORS: Record<number, number[][]> = {
  4: [[3]],
  8: [[7], [3, 5], [3, 5, 6], [3, 5, 6, 7]],
  16: [
    [15], [7, 14], [7, 14, 13], [14, 13, 7, 11], [7, 14, 13, 11, 15], [7, 14, 13, 11, 15, 3],
    [7, 14, 13, 11, 15, 3, 5], [7, 14, 13, 11, 15, 3, 5, 9], [7, 14, 13, 11, 15, 3, 5, 9, 6],
    [7, 14, 13, 11, 15, 3, 5, 9, 6, 10], [7, 14, 13, 11, 15, 3, 5, 9, 6, 10, 12],
  ],
  32: [
    [31], [15, 27], [7, 11, 30], [15, 19, 21, 25], [15, 19, 21, 25, 30], [7, 11, 13, 21, 25, 31],
    [7, 11, 13, 14, 21, 25, 31], [7, 11, 13, 14, 19, 21, 25, 31], [7, 11, 13, 14, 19, 21, 22, 25, 31],
    [7, 11, 13, 14, 19, 21, 22, 25, 26, 31],
  ],
  64: [
    [63], [15, 51], [31, 39, 41], [31, 39, 41, 51], [31, 39, 41, 42, 51], [31, 39, 41, 42, 51, 60],
    [21, 22, 31, 39, 41, 42, 51], [11, 13, 21, 31, 39, 41, 51, 52], [11, 13, 21, 31, 39, 41, 51, 52, 58],
  ],
  128: [
    [127], [31, 103], [31, 43, 103], [31, 43, 85, 103], [31, 43, 85, 103, 121], [31, 43, 44, 85, 86, 103],
    [31, 43, 46, 61, 85, 103, 114], [31, 43, 46, 61, 67, 85, 103, 114],
  ],
};

const MOST_BLOCKS = 16;

export interface Fraction {
  runs: number;
  /** One per factor. */
  columns: number[];
  /** Infinity for a full factorial. */
  resolution: number;
}

/** The column of every product of factors, by the mask of those factors. */
function productColumns(columns: readonly number[]): Uint8Array {
  const products = new Uint8Array(2 ** columns.length);
  columns.forEach((column, bit) => {
    for (let mask = 0; mask < 1 << bit; mask++) products[mask | (1 << bit)] = products[mask] ^ column;
  });
  return products;
}

/** The designs on offer, from the fewest runs to the most. */
export function fractionsFor(factors: number): Fraction[] {
  return Object.keys(GENERATORS).flatMap((key) => {
    const runs = Number(key);
    const base = Math.log2(runs);
    const added = base === factors ? [] : GENERATORS[runs][factors - base - 1];
    if (!added) return [];
    const columns = [...indices(base).map((bit) => 1 << bit), ...added];
    const resolution = productColumns(columns).reduce(
      (least, column, mask) => (mask && !column ? Math.min(least, bitCount(mask)) : least),
      Infinity,
    );
    return [{ runs, columns, resolution }];
  });
}

export function fractionOf(factors: number, runs = 2 ** factors): Fraction {
  const fractions = fractionsFor(factors);
  const fraction = fractions.find((other) => other.runs === runs);
  if (fraction) return fraction;
  const cause =
    runs <= factors
      ? `${counted(runs, 'run')} cannot separate ${factors} factors`
      : `There is no design for ${factors} factors in ${countText(runs)} runs`;
  throw new InputError(
    `${cause}. Choose from ${listText(fractions.map((other) => String(other.runs)))} runs.`,
  );
}

/** −1 or 1. Runs count in standard order, in which the first factor changes fastest. */
export const signAt = (column: number, run: number): number => (bitCount(column & ~run) % 2 ? -1 : 1);

interface Blocking {
  /** The signs of these columns tell a run's block. */
  generators: number[];
  /** The simplest effects on each column that the blocks take, as masks of factors. */
  confounded: number[];
}

/** Splits the runs into blocks that take no main effect, and as few interactions of low order as can be. */
export function blockingOf({ columns, runs }: Fraction, blocks: number): Blocking {
  if (blocks === 1) return { generators: [], confounded: [] };
  if (blocks > MOST_BLOCKS)
    throw new InputError(`A replicate can be split into at most ${MOST_BLOCKS} blocks.`);
  const products = productColumns(columns);
  const costs = new Float64Array(runs);
  const orders = new Float64Array(runs).fill(Infinity);
  products.forEach((column, mask) => {
    const order = bitCount(mask);
    costs[column] += order < 2 ? Infinity : 1000 ** -order;
    orders[column] = Math.min(orders[column], order);
  });
  let best = { cost: Infinity, generators: [] as number[], span: [0] };
  const extend = (generators: number[], span: number[], cost: number): void => {
    if (cost >= best.cost) return;
    if (span.length === blocks) return void (best = { cost, generators, span });
    for (let next = (generators.at(-1) ?? 0) + 1; next < runs; next++) {
      const added = span.map((column) => column ^ next);
      // Each set of columns is met once, through its least generators.
      if (added.every((column) => column >= next))
        extend(
          [...generators, next],
          [...span, ...added],
          added.reduce((sum, column) => sum + costs[column], cost),
        );
    }
  };
  extend([], [0], 0);
  if (best.cost === Infinity)
    throw new InputError(
      `Splitting ${runs} runs into ${blocks} blocks would confound a main effect with the blocks. Use fewer blocks, more runs or more replicates.`,
    );
  const confounded = indices(products.length)
    .filter((mask) => mask && products[mask] && best.span.includes(products[mask]))
    .filter((mask) => bitCount(mask) === orders[products[mask]])
    .sort((a, b) => bitCount(a) - bitCount(b));
  return { generators: best.generators, confounded };
}
