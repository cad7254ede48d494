import { peelLine, peelPower } from '../design/response';
import type { Link } from '../model/fit';
import type { NumberPiece } from './reading';
import { logRatioOf } from './response-scale';

// What a number's coefficient b comes to, in its column's own units.

/** c, if the base is c × log(column) plus a constant. */
function logSlope({ base }: NumberPiece): number | undefined {
  const { line, rest } = peelLine(base);
  const step = peelPower(rest);
  if (step?.power !== 0) return undefined;
  const inside = peelLine(step.of);
  return inside.rest.type === 'column' && !inside.line.offset && inside.line.slope > 0
    ? line.slope * step.factor
    : undefined;
}

/** The rise in the column that raises the piece's base by 1. */
export const unitRise = ({ base }: NumberPiece): number => 1 / peelLine(base).line.slope;

/** How much the slope of b·x² changes with a unit rise. */
export const slopeChange = (coefficient: number): number => 2 * coefficient;

/** The change in z from the low end of a coded number, −1, to its high end, 1. */
export const changeAcrossRange = (coefficient: number): number => 2 * coefficient;

interface PercentRise {
  /** In z, with a rise of 1% in the column. */
  change: number;
  /** NaN unless the link makes differences ratios. */
  elasticity: number;
}

/** Undefined unless the piece is the logarithm of a column. */
export function percentRise(link: Link, piece: NumberPiece, coefficient: number): PercentRise | undefined {
  const slope = logSlope(piece);
  if (slope === undefined) return undefined;
  return { change: coefficient * slope * Math.log(1.01), elasticity: logRatioOf(link, coefficient * slope) };
}
