import { peelTransform } from './edit/variable';
import type { Formula } from './terms';

/** The column t of `offset(log(t))`, where that is the only offset. */
export function exposureOf({ offsets }: Formula): string | undefined {
  if (offsets.length !== 1) return undefined;
  const [transform, source] = peelTransform(offsets[0]);
  return transform === 'log' && source.type === 'column' ? source.name : undefined;
}
