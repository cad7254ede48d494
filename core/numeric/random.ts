import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

export interface Random {
  /** In [0, 1). */
  uniform(): number;
  normal(): number;
  /** From 0 to `count` − 1. */
  index(count: number): number;
  /** In place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items;
}

/** The same seed gives the same stream on every machine. */
export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  const uniform = (): number => uniformFloat64(generator);
  const index = (count: number): number => uniformInt(generator, 0, count - 1);
  return {
    uniform,
    index,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    shuffle(items) {
      for (let i = items.length - 1; i > 0; i--) {
        const j = index(i + 1);
        const held = items[i];
        items[i] = items[j];
        items[j] = held;
      }
      return items;
    },
  };
}
