import type { ChartBlock } from '../../../blocks/block';
import type { Axis, Mark } from '../../../blocks/chart';
import { areaMark } from '../../../blocks/marks/area';
import { scoreOf } from '../../../infer/optimum/desirability';
import type { Factor } from '../../../infer/optimum/factors';
import { distanceIn } from '../../../infer/optimum/region';
import { listText } from '../../../notice/phrases';
import { contourPieces } from '../../../numeric/contours';
import { evenlySpaced } from '../../../numeric/sums';
import type { Optimum } from '../../../project/aims/optimum';
import { limitText } from '../../../project/aims/study';
import type { Project } from '../../../project/project';
import { axisOf, MOST_HELD } from '../../../results/fit-charts';
import { meanLabel } from '../../../results/response-wording';
import { noteOf } from '../../../results/wording';
import { roundedSetting } from './wording';

const GRID_POINTS = 81;

/** The two that the user chose among the numbers that vary, or else the first two. */
export function overlayPair({ aims }: Project, numbers: readonly string[]): string[] {
  return [...new Set([...aims.pair.filter((name) => numbers.includes(name)), ...numbers])].slice(0, 2);
}

/** Each goal's limits over two factors, with the others at their best settings. None without two numbers that vary. */
export function overlayChart(project: Project, optimum: Optimum): ChartBlock[] {
  const { aimed, factors, best, problem, region, misses } = optimum;
  const { freedoms } = problem.space;
  const numbers = factors.filter(({ number }, k) => number && freedoms[k].low < freedoms[k].high);
  const pair = overlayPair(
    project,
    numbers.map(({ name }) => name),
  );
  if (pair.length < 2) return [];
  const [across, up] = pair.map((name) => factors.findIndex((factor) => factor.name === name));
  const [x, y] = [across, up].map((k) => evenlySpaced(freedoms[k].low, freedoms[k].high, GRID_POINTS));
  const points = y.flatMap((height) => x.map((place) => best.point.with(across, place).with(up, height)));
  const heights = problem.predict(points);
  const room = Float64Array.from(points, (point) => 1 - distanceIn(region, point));
  const margins = room.map((left, i) =>
    Math.min(left, ...problem.ramps.map((ramp, k) => scoreOf(ramp, heights[k][i]))),
  );
  const contour = (values: Float64Array, level: number, series: string, muted?: boolean): Mark[] => {
    const pieces = contourPieces({ x, y, values }, level);
    const [x1, y1, x2, y2] = [0, 1, 2, 3].map((k) => pieces.map((piece) => piece[k]));
    return pieces.length ? [{ type: 'segments', series, muted, x1, y1, x2, y2 }] : [];
  };
  const limits = aimed.flatMap(({ fit, goal: { aim, low, high } }, k) =>
    (aim === 'target' ? [low, high] : [aim === 'max' ? low : high]).flatMap((limit) =>
      contour(heights[k], limit, `${meanLabel(fit)} = ${limitText(limit)}`),
    ),
  );
  const area = areaMark({ x, y, values: margins });
  const others = factors.flatMap((factor, k) =>
    k === across || k === up ? [] : [`${factor.label} at ${roundedSetting(optimum, factor, best.point[k])}`],
  );
  const held = others.length ? `With ${listText(others, MOST_HELD)}.` : undefined;
  const axis = ({ number, label }: Factor, values: number[]): Axis => ({
    ...(number ? axisOf(number) : { label }),
    min: values[0],
    max: values.at(-1),
  });
  const none = misses.length
    ? 'Nothing is shaded, as no setting meets every goal.'
    : 'The settings that meet every goal are too few to shade.';
  return [
    {
      type: 'chart',
      id: 'overlay',
      title: 'Overlaid contours',
      x: axis(factors[across], x),
      y: axis(factors[up], y),
      isSquare: true,
      marks: [
        ...(area.x.length ? [{ ...area, series: 'Meets every goal' }] : []),
        ...limits,
        ...contour(room, 0, 'Edge of the data', true),
        {
          type: 'points',
          series: misses.length ? 'Nearest miss' : 'Best settings',
          x: [best.point[across]],
          y: [best.point[up]],
          size: [0.2],
        },
      ],
      held,
      note: noteOf(
        area.x.length
          ? 'In the shaded area, every prediction is within its limits and the data covers the settings.'
          : none,
        !misses.length && !limits.length && 'No limit is reached here, so none has a contour.',
        held,
      ),
    },
  ];
}
