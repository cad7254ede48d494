import { send } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';
import type { Predictor } from './builder';

const LEAST_ROWS = [2, 5, 10, 20, 50];

/** What a model does about a variable's gaps and, for a factor, its rare levels. */
export function standInItems(id: number, { column, isFactor, treatment }: Predictor): MenuItem[] {
  if (!treatment) return [];
  const choice = (
    label: string,
    change: { fills: boolean } | { least: number },
    hint?: string,
  ): MenuItem => ({
    label,
    hint,
    checked: 'fills' in change ? change.fills === treatment.fills : change.least === treatment.least,
    onSelect: () => send('setStandIns', { id, columns: [column], ...change }),
  });
  const gaps = [
    choice('Leave the rows out', { fills: false }),
    choice(
      'Treat as information',
      { fills: true },
      isFactor ? 'a (Missing) level' : 'the mean and an indicator',
    ),
  ];
  const rare = [
    choice('Keep every level', { least: 0 }),
    { heading: 'Lump, with unseen levels' },
    ...LEAST_ROWS.map((least) => choice(`Fewer than ${least} rows`, { least })),
  ];
  return [{ label: 'Gaps', items: gaps }, ...(isFactor ? [{ label: 'Rare levels', items: rare }] : [])];
}
