import type { Address, Addressed } from '../../core/blocks/address';
import type { MenuItem } from '../ui/controls';

/** The block that the dialog "Add to report" is open for. */
export const adding: { block?: { address: Address; asked?: object; title?: string } } = $state({});

/** Nothing for a block that is an item already. */
export function addingItems({ address, asked, title, isItem }: Addressed & { title?: string }): MenuItem[] {
  if (!address || isItem) return [];
  return [
    { label: 'Add to report…', onSelect: () => (adding.block = { address, asked, title }) },
    'separator',
  ];
}
