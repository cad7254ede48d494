import type { Fit } from './fit';

export const haveSameScale = ({ encoding: { scale: a } }: Fit, { encoding: { scale: b } }: Fit): boolean =>
  JSON.stringify([a.key, a.inner, a.power, a.outer]) === JSON.stringify([b.key, b.inner, b.power, b.outer]);
