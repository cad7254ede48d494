import { smoothed } from '../../numeric/smoother';
import type { Mark } from '../chart';

export function smootherMarks(x: Float64Array, y: Float64Array): Mark[] {
  const curve = smoothed(x, y);
  return curve ? [{ type: 'line', ...curve, contrasting: true }] : [];
}
