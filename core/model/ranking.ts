import type { Metric } from './metrics';

/** The best figure first, and items without one last. Ties keep their order. */
export function bestFirst<Item>(
  items: readonly Item[],
  { better }: Pick<Metric, 'better'>,
  figure: (item: Item) => number,
): Item[] {
  const sign = better === 'lower' ? 1 : -1;
  return items
    .map((item) => ({ item, loss: sign * figure(item) }))
    .sort((a, b) => Number(Number.isNaN(a.loss)) - Number(Number.isNaN(b.loss)) || a.loss - b.loss || 0)
    .map(({ item }) => item);
}
