import type { QueryArgs, QueryResult } from '../../core/views/queries';
import { ask } from '../state/live.svelte';

export interface AskedEnds {
  target: QueryArgs<'codingEnds'>;
  now: QueryResult<'codingEnds'>;
}

/** The variables whose dialog for a low and a high is open. */
export const settingEnds: { asked?: AskedEnds } = $state({});

export async function askEnds({ id, columns, form }: AskedEnds['target']): Promise<void> {
  const target = { id, columns: [...columns], form };
  const now = await ask('codingEnds', target);
  settingEnds.asked = now && { target, now };
}
