import { allAbout } from '../../blocks/addressed';
import { type Block, type ChartBlock, sentence, type TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { contourMarks, roundLevels } from '../../blocks/marks/contours';
import { thinningNote } from '../../blocks/marks/points';
import { remarksOf, aboutPoints } from '../../blocks/remarks';
import { labelIn } from '../../design/plan';
import { surfaceHeights } from '../../infer/response-scale';
import { stationaryPoint, type StationaryPoint } from '../../infer/surface';
import type { Fit } from '../../model/fit';
import { factorCount, type PredictorOf, predictorsOf, predictorValues, type Setting } from '../../model/grid';
import { listText } from '../../notice/phrases';
import { evenlySpaced } from '../../numeric/sums';
import { extentOf } from '../../table/table';
import { pairControls } from '../controls';
import { axisOf, heldNote, MOST_HELD, observedMarks } from '../fit-charts';
import { withCaveats } from '../fit-notices';
import { inResponseUnit, meanLabel } from '../response-wording';
import type { Context, Result } from '../result';
import { levelOf } from '../subjects';
import { noteOf, numberText, valueText } from '../wording';
import { chosenPair } from './effects';
import { factorPredictors } from './means';

type NumberPredictor = PredictorOf<'number'>;

const GRID_POINTS = 45;
const MOST_PANELS = 4;
const MOST_SURFACE_NUMBERS = 12;

const numberPredictors = (fit: Fit): NumberPredictor[] =>
  predictorsOf(fit).filter((each): each is NumberPredictor => each.kind === 'number' && each.min < each.max);

const isInside = ({ coded }: StationaryPoint): boolean => coded.every((u) => Math.abs(u) <= 1);

function pointSentence(
  fit: Fit,
  varied: NumberPredictor[],
  held: Setting[],
  point: StationaryPoint,
  opening: string,
): Block {
  if (point.kind === 'ridge')
    return sentence(
      `${opening} is a `,
      { strong: 'ridge' },
      ': it is straight in one direction, so it has no single stationary point.',
    );
  const at = varied.map(({ name }, k) => ({ name, values: [point.natural[k]] }));
  const place = listText(
    at.map(({ name, values }) => `${labelIn(fit.plan, name)} = ${valueText(fit, name, values[0])}`),
    Infinity,
  );
  const height = numberText(surfaceHeights(fit, [...at, ...held])[0]);
  const ending = isInside(point)
    ? `, where the fitted ${meanLabel(fit)} is ${height}.`
    : '. That is outside the data, where the model cannot be trusted.';
  return sentence(
    `${opening} has a `,
    { strong: point.kind === 'saddle' ? 'saddle point' : point.kind },
    ` at ${place}${ending}`,
  );
}

const eigenvalueTable = (points: { name: string; point: StationaryPoint }[]): TableBlock => ({
  type: 'table',
  id: 'eigenvalues',
  title: 'Curvature',
  columns: [
    textColumn('name', 'Surface'),
    figureColumn('axis', 'Axis', 'A principal direction of the surface.', 'count'),
    figureColumn(
      'eigenvalue',
      'Eigenvalue',
      'Negative where the surface bends down along this axis, positive where it bends up.',
    ),
  ],
  rows: points.flatMap(({ name, point }) =>
    point.eigenvalues.map((eigenvalue, k) => ({ name, axis: k + 1, eigenvalue })),
  ),
  note: 'On the model’s scale, with each predictor’s range coded from −1 to 1. An eigenvalue near 0 means a ridge, along which the stationary point is poorly placed.',
});

/** A contour plot of two numbers, one per level if the model has a small factor, with any stationary point. */
export function contourBlocks(fit: Fit, context: Context): Block[] {
  const numbers = numberPredictors(fit);
  const pair = chosenPair(
    fit,
    numbers.map(({ name }) => name),
    context.choices.contourColumns,
  ).flatMap((name) => numbers.filter((other) => other.name === name));
  if (pair.length < 2) return [];
  if (fit.coefficients.unbounded)
    return [sentence('There is no surface to draw, as some coefficients have no finite estimate.')];
  const label = meanLabel(fit);
  const [x, y] = pair.map(({ min, max }) => evenlySpaced(min, max, GRID_POINTS));
  const by = factorPredictors(fit).find(({ stored }) => stored.length <= MOST_PANELS);
  const panels = (by?.variable.levels ?? ['']).map((level, k) => {
    const held = by ? [{ name: by.name, values: [k] }] : [];
    const values = surfaceHeights(fit, [
      { name: pair[0].name, values: x },
      { name: pair[1].name, values: y },
      ...held,
    ]);
    return {
      where: by ? ` for ${by.label} ${level}` : '',
      held,
      values,
      point: stationaryPoint(fit, pair, held),
    };
  });
  const { min, max } = extentOf(Float64Array.from(panels.flatMap(({ values }) => [...values])));
  if (!(min <= max))
    return [
      sentence(
        `The rows cannot separate ${pair[0].label} from ${pair[1].label}, so there is no surface to draw.`,
      ),
    ];
  const [rowX, rowY] = pair.map(({ name }) => predictorValues(fit, name));
  const rows = observedMarks(fit, rowX, by, rowY);
  const charts = panels.map(({ where, values, point }, k): ChartBlock => ({
    type: 'chart',
    id: 'contour',
    about: { levels: by && [levelOf(by.variable, k)] },
    title: `Fitted ${fit.link.centre === 'mean' ? '' : 'median '}${label}${where}`,
    x: axisOf(pair[0]),
    y: axisOf(pair[1]),
    shades: { label: inResponseUnit(fit, label), min, max },
    marks: [
      ...contourMarks(
        { x, y, values },
        [min, max],
        roundLevels(min, max, 10),
        (level) => numberText(level, 6),
        [
          { x: rows[k].x, y: rows[k].y },
          ...(point ? [{ x: [point.natural[0]], y: [point.natural[1]] }] : []),
        ],
      ),
      { ...rows[k], series: undefined, muted: true },
      ...(point && isInside(point)
        ? [
            {
              type: 'points' as const,
              series: 'Stationary point',
              x: [point.natural[0]],
              y: [point.natural[1]],
              size: [0.2],
              contrasting: true,
            },
          ]
        : []),
    ],
    isSquare: true,
    width: panels.length > 1 ? 'half' : undefined,
    held: noteOf(where && `The surface${where}.`, heldNote(fit, [...pair, by], MOST_HELD)),
    note: remarksOf(
      aboutPoints('Dots are the rows used.'),
      heldNote(fit, [...pair, by]),
      thinningNote(fit.rows.length),
    ),
  }));
  const hasMore = numbers.length > 2 && numbers.length <= MOST_SURFACE_NUMBERS;
  const surfaces = panels.flatMap(({ where, held, point }) => {
    const whole = hasMore ? stationaryPoint(fit, numbers, held) : undefined;
    return [
      ...(point ? [{ name: `The surface shown${where}`, varied: pair, held, point }] : []),
      ...(whole && whole.kind !== 'ridge'
        ? [
            {
              name: `The surface in all ${numbers.length} numbers${where}`,
              varied: numbers,
              held,
              point: whole,
            },
          ]
        : []),
    ];
  });
  return allAbout({ columns: pair.map(({ name }) => name) }, [
    ...surfaces.map(({ name, varied, held, point }) => pointSentence(fit, varied, held, point, name)),
    ...charts,
    ...(surfaces.length ? [eigenvalueTable(surfaces)] : []),
  ]);
}

export const CONTOUR_PLOT: Result = {
  id: 'contour',
  title: 'Contour plot',
  pane: 'Effects',
  view: 'Contour',
  section: 'optional',
  appliesTo: (fit) => fit.plan.inputs.length - factorCount(fit) > 1,
  controls(fit, { choices }) {
    const names = numberPredictors(fit).map(({ name }) => name);
    const pair = chosenPair(fit, names, choices.contourColumns);
    return pair.length < 2 ? [] : pairControls('contourColumns', ['Across', 'Up'], names, pair);
  },
  blocks: withCaveats(contourBlocks),
};
