import type { CommandArgs } from '../../core/project/commands';
import { capitalized } from '../../core/notice/phrases';
import { DATE_PARTS } from '../../core/formula/date-parts';
import type { TimeOutline } from '../../core/views/data/time';
import type { Column } from '../../core/table/table';
import { send } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';

type Derive = (derivation: CommandArgs<'addTimeColumn'>) => void;

/** What can be made of a column in time, as a new column or as a term, and its part in the timeline. */
export function timeItems(
  { name: column, kind }: Pick<Column, 'name' | 'kind'>,
  timeline: TimeOutline | undefined,
  make: Derive,
): MenuItem[] {
  const isTime = timeline?.time === column;
  const isGroup = timeline?.group === column;
  const parts = DATE_PARTS.map((derive) => ({
    label: capitalized(derive),
    onSelect: () => make({ column, derive }),
  }));
  const shifts = (label: string, derive: 'lag' | 'diff'): MenuItem => ({
    label,
    items: (timeline?.lags ?? []).map(({ order, text }) => ({
      label: `${derive === 'lag' ? 'From' : 'Since'} ${text} before`,
      onSelect: () => make({ column, derive, order }),
    })),
  });
  const asTime: MenuItem = {
    label: 'Use as the time',
    checked: isTime,
    hint: isTime ? `in steps of ${timeline.lags[0].text}` : undefined,
    onSelect: () => void send('setTimeRole', { role: 'time', column: isTime ? null : column }),
  };
  const asGroups: MenuItem = {
    label: 'Use as the groups in time',
    checked: isGroup,
    hint: 'a series for each',
    onSelect: () => void send('setTimeRole', { role: 'group', column: isGroup ? null : column }),
  };
  const canShift = timeline && !isTime && !isGroup;
  return [
    kind === 'categorical' ? [] : asTime,
    isGroup || (timeline?.hasRepeats && !isTime) ? asGroups : [],
    kind === 'date' ? { label: 'From the date', items: parts } : [],
    canShift ? shifts('Lag', 'lag') : [],
    canShift && kind !== 'categorical' ? shifts('Difference', 'diff') : [],
  ].flat();
}
