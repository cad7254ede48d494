import { send } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';

/** `others` are the ids of the other models. */
export const modelMenu = (id: number, others: number[], rename: () => void): MenuItem[] => [
  { label: 'Rename…', hint: 'F2', onSelect: rename },
  { label: 'Duplicate', onSelect: () => send('duplicateModel', { id }) },
  'separator',
  { label: 'Delete', hint: 'Del', danger: true, onSelect: () => send('deleteModels', { ids: [id] }) },
  {
    label: 'Delete all the others',
    danger: true,
    disabled: !others.length,
    onSelect: () => send('deleteModels', { ids: others }),
  },
];
