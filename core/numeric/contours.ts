/** Values at every x and y, with x changing fastest. */
export interface Field {
  x: number[];
  y: number[];
  values: Float64Array;
}

/** Calls `visit` with the places in `values` of each cell's corners, going round it. */
export function forEachCell({ x, y }: Field, visit: (corners: number[]) => void): void {
  for (let row = 0; row < y.length - 1; row++)
    for (let at = row * x.length; at < (row + 1) * x.length - 1; at++)
      visit([at, at + 1, at + 1 + x.length, at + x.length]);
}

/** Marching squares: the ends of the pieces of one contour, as x1, y1, x2, y2. */
export function contourPieces(field: Field, level: number): number[][] {
  const { x, y, values } = field;
  const pieces: number[][] = [];
  const place = (at: number): number[] => [x[at % x.length], y[Math.floor(at / x.length)]];
  forEachCell(field, (corners) => {
    if (corners.some((at) => Number.isNaN(values[at]))) return;
    const crossings = corners.flatMap((from, k) => {
      const to = corners[(k + 1) % 4];
      if (values[from] < level === values[to] < level) return [];
      const share = (level - values[from]) / (values[to] - values[from]);
      return place(from).map((start, axis) => start + share * (place(to)[axis] - start));
    });
    for (let k = 0; k < crossings.length; k += 4) pieces.push(crossings.slice(k, k + 4));
  });
  return pieces;
}

export const cellMean = ({ values }: Field, corners: readonly number[]): number =>
  corners.reduce((sum, at) => sum + values[at] / 4, 0);
