import { seededRandom } from '../../numeric/random';
import { indices } from '../../numeric/sums';
import { sharedCodes } from '../../runtime/shared';
import { freeName } from '../../table/names';
import { type Column, createTable, numberColumn, type Table } from '../../table/table';
import { layOut } from './layouts';
import { checkedRequest, type DesignRequest, type Experiment, isNumeric } from './request';

/** In a factor's own units. An axial setting is rounded to about a thousandth of the half-range, so that it can be set. */
export function naturalValue([low, high]: readonly number[], coded: number): number {
  if (Math.abs(coded) === 1) return coded < 0 ? low : high;
  const half = (high - low) / 2;
  const value = low + half + coded * half;
  const step = coded ? 10 ** (Math.floor(Math.log10(half)) - 3) : 0;
  return Number((step ? Math.round(value / step) * step : value).toPrecision(14)) + 0;
}

function textColumn(name: string, levels: readonly string[], places: readonly number[]): Column {
  const codes = sharedCodes(places.length);
  codes.set(places);
  return { kind: 'categorical', name, levels, codes };
}

/** The runs in the order to make them, shuffled within each block, with an empty column for each response. */
export function runTable(asked: DesignRequest): { table: Table; experiment: Experiment } {
  const request = checkedRequest(asked);
  const { kind, factors, responses, seed } = request;
  const { blocks } = layOut(request);
  const random = seed === undefined ? undefined : seededRandom(seed);
  const standard = blocks
    .flatMap((points, block) => points.map((point) => ({ point, block })))
    .map((run, place) => ({ ...run, place }));
  const runs = indices(blocks.length).flatMap((block) => {
    const own = standard.filter((run) => run.block === block);
    return random?.shuffle(own) ?? own;
  });
  const free = (name: string): string =>
    freeName(name, (taken) => responses.includes(taken) || factors.some((factor) => factor.name === taken));
  const settings = factors.map((factor, k) => {
    const values = runs.map(({ point }) => point[k]);
    const places = kind === 'general' ? values : values.map((value) => Number(value > 0));
    if (!isNumeric(factor)) return textColumn(factor.name, factor.levels.map(String), places);
    const { name, levels } = factor;
    return numberColumn(
      name,
      values.map((value) => (kind === 'general' ? levels[value] : naturalValue(levels, value))),
    );
  });
  const blockNames = blocks.map((_, block) => String(block + 1));
  const block =
    blocks.length > 1
      ? textColumn(
          free('Block'),
          blockNames,
          runs.map((run) => run.block),
        )
      : undefined;
  const table = createTable([
    numberColumn(
      free('Run'),
      runs.map((_, row) => row + 1),
    ),
    numberColumn(
      free('StdOrder'),
      runs.map(({ place }) => place + 1),
    ),
    ...(block ? [block] : []),
    ...settings,
    ...responses.map((name) =>
      numberColumn(
        name,
        runs.map(() => NaN),
      ),
    ),
  ]);
  const experiment = {
    kind,
    factors: factors.map((factor) => ({
      column: factor.name,
      ...(isNumeric(factor) && { ends: [Math.min(...factor.levels), Math.max(...factor.levels)] }),
    })),
    responses: responses.map((column) => ({ column })),
    ...(block && { block: { column: block.name } }),
  };
  return { table, experiment };
}
