import { send } from '../state/session.svelte';
import { show } from '../state/view.svelte';
import type { MenuItem } from '../ui/controls';
import type { BuiltModel } from './builder';

/** The column whose dialog for choosing rows is open. */
export const choosingRows: { column?: string } = $state({});

async function splitByLevel(id: number, column: string): Promise<void> {
  if (await send('modelPerLevel', { id, column })) show('Model', 'By level');
}

/** What a column can say about a model's rows: how they are grouped, and which of them to use. */
export function rowItems(
  { id, response, rows, takesGroups, absorbed }: BuiltModel,
  column: string,
): MenuItem[] {
  const choose = { label: 'Use only some rows…', onSelect: () => (choosingRows.column = column) };
  if (column === response.column) return [choose];
  const random = {
    label: 'Random intercept',
    hint: 'rows of one level are alike',
    onSelect: () => send('setRandomIntercept', { id, column }),
  };
  return [
    ...(takesGroups && column !== rows.randomGroup && absorbed.every((name) => name === column)
      ? [random]
      : []),
    { label: 'One model per level', onSelect: () => splitByLevel(id, column) },
    choose,
  ];
}
