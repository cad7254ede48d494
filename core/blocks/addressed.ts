import { type Address, addressKey, type Subject } from './address';
import type { Block, ChartBlock, EquationBlock, TableBlock } from './block';

export type Exhibit = TableBlock | ChartBlock | EquationBlock;

export const isExhibit = (block: Block): block is Exhibit =>
  block.type === 'table' || block.type === 'chart' || block.type === 'equation';

/** Says what these blocks are about. What one already says of itself stands. */
export const allAbout = <Own extends Block>(subject: Subject, blocks: readonly Own[]): Own[] =>
  blocks.map((block) => (isExhibit(block) ? { ...block, about: { ...subject, ...block.about } } : block));

function addressOf({ type, id = type, about: subject }: Exhibit, result: string, owner?: number): Address {
  const { model = owner, ...about } = subject ?? {};
  return { result, model, type, block: id, about };
}

/** One result's blocks, with an address on each table, chart and equation. */
export function addressed<Own extends Block>(
  blocks: readonly Own[],
  { result, model, asked }: { result: string; model?: number; asked?: object },
): Own[] {
  const addresses = blocks.map((block) => (isExhibit(block) ? addressOf(block, result, model) : undefined));
  const keys = addresses.map((address) => address && addressKey(address));
  return blocks.map((block, k) => {
    const address = addresses[k];
    if (!address) return block;
    const twins = addresses.filter((_, other) => keys[other] === keys[k]);
    const twin = twins.length > 1 ? { place: twins.indexOf(address), count: twins.length } : undefined;
    return { ...block, address: { ...address, twin }, asked };
  });
}
