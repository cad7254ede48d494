import { InputError } from '../../notice/notice';
import { counted, countText, listText } from '../../notice/phrases';
import { indices, mean } from '../../numeric/sums';
import { bitCount } from '../aliases';
import { blockingOf, type Fraction, fractionOf, fractionsFor, signAt } from './fractions';
import { type DesignKind, type DesignRequest, isNumeric, MOST_RUNS } from './request';

/** A setting of each factor: in coded units, or in a general factorial the position of its level. */
export type Point = number[];

/** One replicate without its centre points. */
interface Replicate {
  /** The points of each block. */
  parts: Point[][];
  fraction?: Fraction;
  /** The effects that the blocks take, as masks of factors. */
  confounded?: number[];
  /** Of a central composite's axial points. */
  distance?: number;
}

export interface Layout extends Omit<Replicate, 'parts'> {
  /** In standard order. */
  blocks: Point[][];
  /** Into how many blocks a replicate is split. */
  split: number;
  centreRuns: number;
  /** Whether every square has the same mean in each block. */
  areSquaresClear: boolean;
}

/** The least resolution at which a second-order model can be fitted. */
export const SURFACE_RESOLUTION = 5;

function checkSize(runs: number): void {
  if (runs > MOST_RUNS)
    throw new InputError(
      `That makes more than ${countText(MOST_RUNS)} runs. Use fewer factors, levels, replicates or centre points.`,
    );
}

/** Every combination, with the first list changing fastest. */
function combinations(lists: readonly number[][]): Point[] {
  checkSize(lists.reduce((count, list) => count * list.length, 1));
  return lists.reduce<Point[]>(
    (points, list) => list.flatMap((value) => points.map((point) => [...point, value])),
    [[]],
  );
}

function cube(fraction: Fraction, split: number): Replicate {
  const { generators, confounded } = blockingOf(fraction, split);
  const parts = indices(split).map((): Point[] => []);
  for (const run of indices(fraction.runs)) {
    const part = generators.reduce((sum, column, k) => sum + ((bitCount(column & run) % 2) << k), 0);
    parts[part].push(fraction.columns.map((column) => signAt(column, run)));
  }
  return { parts, fraction, confounded };
}

function checkSplit(split: number, allowed: readonly number[], { blocks, replicates }: DesignRequest): void {
  if (allowed.includes(split)) return;
  const ways =
    allowed.length > 1
      ? `or one of ${listText(allowed.slice(1).map(String)).replace(' and ', ' or ')} parts of them`
      : 'so their number must divide the number of replicates';
  throw new InputError(
    `${counted(replicates, 'replicate')} of this design cannot be shared among ${blocks} blocks. Each block holds whole replicates, ${ways}.`,
  );
}

function twoLevel(request: DesignRequest, split: number): Replicate {
  checkSplit(split, [1, 2, 4, 8, 16], request);
  return cube(fractionOf(request.factors.length, request.corners), split);
}

function general(request: DesignRequest, split: number): Replicate {
  checkSplit(split, [1], request);
  return { parts: [combinations(request.factors.map(({ levels }) => indices(levels.length)))] };
}

/** A response surface's points, at every combination of the text factors. */
function withTextFactors({ factors }: DesignRequest, points: readonly Point[]): Point[] {
  const numbers = factors.filter(isNumeric);
  const crossed = points.flatMap((point) =>
    combinations(factors.map((factor) => (isNumeric(factor) ? [point[numbers.indexOf(factor)]] : [-1, 1]))),
  );
  checkSize(crossed.length);
  return crossed;
}

export const compositeFractions = (count: number): Fraction[] =>
  fractionsFor(count).filter(({ resolution }) => resolution >= SURFACE_RESOLUTION);

function composite(request: DesignRequest, split: number): Replicate {
  const count = request.factors.filter(isNumeric).length;
  if (count < 2 || count > 10)
    throw new InputError(
      `A central composite design needs from 2 to 10 numeric factors, and this has ${count}.`,
    );
  const fraction = fractionOf(count, request.corners);
  if (fraction.resolution < SURFACE_RESOLUTION)
    throw new InputError(
      `${fraction.runs} factorial runs cannot separate the interactions of ${count} factors. Use at least ${compositeFractions(count)[0].runs}.`,
    );
  checkSplit(split, [1, 2, 3, 5], request);
  const { parts, confounded = [] } = cube(fraction, Math.max(1, split - 1));
  if (confounded.some((mask) => bitCount(mask) < 3))
    throw new InputError(
      `${request.blocks} blocks would be confounded with a two-way interaction, which the surface needs. Use fewer.`,
    );
  // Rotatable when α⁴ is the number of factorial points.
  const distance = request.isFaceCentred ? 1 : fraction.runs ** 0.25;
  const axial = indices(count).flatMap((k) =>
    [-distance, distance].map((value) => indices(count).map((j) => (j === k ? value : 0))),
  );
  const all = split === 1 ? [[...parts[0], ...axial]] : [...parts, axial];
  return { parts: all.map((points) => withTextFactors(request, points)), distance };
}

/** Box and Behnken's sets of factors that vary together while the others are at their centres, by block. */
const VARIED_TOGETHER: Record<number, string[]> = {
  3: ['01 02 12'],
  4: ['01 23', '03 12', '02 13'],
  5: ['01 23 14 02 34', '12 03 24 04 13'],
  6: ['013 124 235 034 145 025'],
  7: ['345 056 146 013 236 024 125'],
};

function boxBehnken(request: DesignRequest, split: number): Replicate {
  const count = request.factors.filter(isNumeric).length;
  if (!VARIED_TOGETHER[count])
    throw new InputError(`A Box-Behnken design needs from 3 to 7 numeric factors, and this has ${count}.`);
  const listed = VARIED_TOGETHER[count].map((sets) =>
    sets
      .split(' ')
      .flatMap((set) => combinations(indices(count).map((k) => (set.includes(String(k)) ? [-1, 1] : [0])))),
  );
  // Sets of three are halved by the sign of their product.
  const parts =
    count < 6
      ? listed
      : [-1, 1].map((sign) =>
          listed[0].filter((point) => point.reduce((product, value) => product * (value || 1), 1) === sign),
        );
  checkSplit(split, [...new Set([1, parts.length])], request);
  return { parts: (split === 1 ? [parts.flat()] : parts).map((points) => withTextFactors(request, points)) };
}

const REPLICATES: Record<DesignKind, (request: DesignRequest, split: number) => Replicate> = {
  'two-level': twoLevel,
  general,
  composite,
  'box-behnken': boxBehnken,
};

function centresOf(request: DesignRequest, split: number): Point[] {
  const { kind, factors, centrePoints, isFaceCentred } = request;
  const needsCentre = kind === 'box-behnken' || (kind === 'composite' && (!isFaceCentred || split > 1));
  if (needsCentre && !centrePoints)
    throw new InputError(
      'This design needs a centre point, or its squares cannot be estimated well, if at all.',
    );
  if (kind === 'general' || !centrePoints) return [];
  if (!factors.some(isNumeric))
    throw new InputError('Centre points need a numeric factor, since text has no middle. Set them to 0.');
  return withTextFactors(request, [factors.map(() => 0)]);
}

const greatestDivisor = (a: number, b: number): number => (b ? greatestDivisor(b, a % b) : a);

const repeated = (points: readonly Point[], times: number): Point[] => indices(times).flatMap(() => points);

/** Blocks hold whole replicates as far as they can, since that confounds nothing. Throws InputError if there is no such design. */
export function layOut(request: DesignRequest): Layout {
  const { kind, factors, replicates, blocks: count, centrePoints } = request;
  const groups = greatestDivisor(count, replicates);
  const split = count / groups;
  const { parts, ...facts } = REPLICATES[kind](request, split);
  const centres = centresOf(request, split);
  const centreRuns = centres.length * centrePoints * count;
  checkSize(parts.flat().length * replicates + centreRuns);
  const blocks = indices(groups).flatMap(() =>
    parts.map((points) => [
      ...repeated(points, replicates / groups),
      ...repeated(centres, centres.length && centrePoints),
    ]),
  );
  const areSquaresClear = factors.every((_, k) => {
    const means = blocks.map((points) => mean(points.map((point) => point[k] ** 2)));
    return Math.max(...means) - Math.min(...means) < 1e-9;
  });
  return { ...facts, blocks, split, centreRuns, areSquaresClear };
}
