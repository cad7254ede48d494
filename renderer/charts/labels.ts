import type { Mark } from '../../core/blocks/chart';
import type { Palette } from './palette';
import { bubble, label, type MarkOf, type Plot, type Shape, shortened, textWidth } from './plot';

const HALF_HEIGHT = 6;
const LONGEST_NAME = 24;
const CENTRED = { align: 'center', verticalAlign: 'middle' };
/** In order of preference, with y running down. */
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
/** Beyond the first, a line leads from the label to its point. */
const DISTANCES = [3, 14, 28];

/** A box about a centre, with what it costs to cover it. */
interface Obstacle {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
  cost: number;
}

const overlap = (a: Obstacle, b: Obstacle): boolean =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

const square = ([x, y]: number[], half: number, cost: number): Obstacle => ({
  x,
  y,
  halfWidth: half,
  halfHeight: half,
  cost,
});

function obstaclesOf(mark: Mark, { at }: Plot): Obstacle[] {
  if (mark.type === 'line') return mark.x.map((x, i) => square(at(x, mark.y[i]), 2, 2));
  if (mark.type !== 'points') return [];
  return mark.x.map((x, i) => square(at(x, mark.y[i]), mark.size ? bubble(mark.size[i]) / 2 : 3.5, 3));
}

/** Each label takes the nearest place beside its point that is clear of the points, the lines and the other labels. */
export function pointLabels(mark: MarkOf<'text'>, marks: readonly Mark[], fill: string, plot: Plot): Shape[] {
  const { box } = plot;
  const obstacles = marks.flatMap((other) => obstaclesOf(other, plot));
  const isInside = (x: number, y: number, slack = 0): boolean =>
    x >= box.x && x <= box.x + box.width + slack && y >= box.y - slack && y <= box.y + box.height;
  return mark.text.flatMap((whole, i): Shape[] => {
    const [x, y] = plot.at(mark.x[i], mark.y[i]);
    if (!isInside(x, y, 1)) return [];
    const words = shortened(whole, LONGEST_NAME);
    const halfWidth = textWidth(words) / 2;
    const radius = Math.max(
      2,
      ...obstacles.filter((own) => own.x === x && own.y === y).map((own) => own.halfWidth),
    );
    const around = square([x, y], radius + Math.max(...DISTANCES) + 2 * Math.max(halfWidth, HALF_HEIGHT), 0);
    const near = obstacles.filter((other) => overlap(around, other));
    const places = DISTANCES.flatMap((distance, far) =>
      DIRECTIONS.map(([across, down]) => {
        const reach = (radius + distance) / Math.hypot(across, down);
        const place = {
          x: x + across * (reach + halfWidth),
          y: y + down * (reach + HALF_HEIGHT),
          halfWidth,
          halfHeight: HALF_HEIGHT,
          cost: 100,
        };
        const fits =
          isInside(place.x - halfWidth, place.y + HALF_HEIGHT) &&
          isInside(place.x + halfWidth, place.y - HALF_HEIGHT, 8);
        const covered = near.reduce((total, other) => total + (overlap(place, other) ? other.cost : 0), 0);
        const leader = far ? { x1: x, y1: y, x2: x + across * reach, y2: y + down * reach } : undefined;
        return { place, leader, cost: covered + far + (fits ? 0 : 100) };
      }),
    );
    const { place, leader, cost } = places.reduce((best, other) => (other.cost < best.cost ? other : best));
    if (cost >= 100) return [];
    obstacles.push(place);
    const text = label(words, [place.x, place.y], fill, CENTRED);
    return leader ? [{ type: 'line', shape: leader, style: { stroke: fill, lineWidth: 0.6 } }, text] : [text];
  });
}

/** Centred on shaded cells. Where there are contours, each has a plate that breaks its line. */
export function cellLabels(
  mark: MarkOf<'text'>,
  hasContours: boolean,
  palette: Palette,
  { at, box }: Plot,
): Shape[] {
  const plate = { backgroundColor: palette.surface, padding: [1, 3], borderRadius: 3, lineHeight: 12 };
  return mark.text.flatMap((words, i) => {
    const [x, y] = at(mark.x[i], mark.y[i]);
    if (!(x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height)) return [];
    return [label(words, [x, y], palette.ink, { ...CENTRED, ...(hasContours && plate) })];
  });
}
