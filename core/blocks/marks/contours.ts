import { cellMean, contourPieces, type Field, forEachCell } from '../../numeric/contours';
import type { Mark } from '../chart';

const MOST_DOTS_AVOIDED = 300;
/** As a fraction of the plot. */
const LEAST_ROOM = 0.035;

/** About `count` round values between two. */
export function roundLevels(min: number, max: number, count: number): number[] {
  const rough = (max - min) / count;
  if (!(rough > 1e-12 * Math.abs(max))) return [];
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((multiple) => multiple * unit >= 0.75 * rough) ?? 10);
  const first = Math.floor(min / step) + 1;
  return Array.from({ length: Math.ceil(max / step) - first }, (_, k) =>
    Number(((first + k) * step).toPrecision(14)),
  );
}

/** Shaded cells, contours at `levels`, and a label on each contour where it is clear of the edges, the other labels and, if it can be, the `dots`. */
export function contourMarks(
  field: Field,
  [min, max]: number[],
  levels: readonly number[],
  text: (level: number) => string,
  dots: readonly Record<'x' | 'y', number[]>[] = [],
): Mark[] {
  const { x, y } = field;
  const cells = { x1: [], y1: [], x2: [], y2: [], shade: [] } as Record<
    'x1' | 'y1' | 'x2' | 'y2' | 'shade',
    number[]
  >;
  forEachCell(field, (corners) => {
    const [column, row] = [corners[0] % x.length, Math.floor(corners[0] / x.length)];
    cells.x1.push(x[column]);
    cells.x2.push(x[column + 1]);
    cells.y1.push(y[row]);
    cells.y2.push(y[row + 1]);
    cells.shade.push((cellMean(field, corners) - min) / (max - min || 1));
  });
  const contours = levels.map((level) => contourPieces(field, level));
  const fraction = (axis: number[], value: number): number =>
    (value - axis[0]) / (axis[axis.length - 1] - axis[0]);
  const spotted = dots
    .filter((set) => set.x.length <= MOST_DOTS_AVOIDED)
    .flatMap((set) => set.x.map((value, i) => [fraction(x, value), fraction(y, set.y[i])]));
  const labels: { u: number; v: number; piece: number[]; text: string }[] = [];
  contours.forEach((pieces, k) => {
    const spots = pieces.map((piece) => {
      const [u, v] = [fraction(x, piece[0]), fraction(y, piece[1])];
      const gaps = labels.map((other) => Math.max(Math.abs(other.u - u) / 5, Math.abs(other.v - v) / 2));
      const room = Math.min(u / 2, (1 - u) / 2, v, 1 - v, ...gaps);
      const covered = spotted.filter(([a, b]) => Math.abs(a - u) < 0.09 && Math.abs(b - v) < 0.04).length;
      return {
        u,
        v,
        piece,
        text: text(levels[k]),
        room,
        merit: room > LEAST_ROOM ? room - covered : -Infinity,
      };
    });
    const [best] = spots.sort((a, b) => b.merit - a.merit || 0);
    if (best?.room > LEAST_ROOM) labels.push(best);
  });
  const [x1, y1, x2, y2] = [0, 1, 2, 3].map((end) => contours.flat().map((piece) => piece[end]));
  return [
    { type: 'rects', ...cells },
    { type: 'segments', x1, y1, x2, y2 },
    {
      type: 'text',
      x: labels.map(({ piece }) => piece[0]),
      y: labels.map(({ piece }) => piece[1]),
      text: labels.map((label) => label.text),
    },
  ];
}
