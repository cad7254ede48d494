<script lang="ts">
  import type { GoalRow } from '../../core/views/aims';
  import { send } from '../state/session.svelte';
  import Select from '../ui/Select.svelte';
  import UsualNumber from './UsualNumber.svelte';

  const { row, hasWeight }: { row: GoalRow; hasWeight: boolean } = $props();
  const { response, label, choice, goal } = $derived(row);

  const AIMS = [
    { value: undefined, label: 'No goal' },
    { value: 'max', label: 'Maximize' },
    { value: 'min', label: 'Minimize' },
    { value: 'target', label: 'Target' },
  ] as const;
  const NAMES = { low: 'low limit', target: 'target', high: 'high limit', weight: 'weight' };
  const KEYS = ['low', 'target', 'high', 'weight'] as const;
</script>

<tr>
  <th scope="row">{label} <span class="muted">{row.model}</span></th>
  <td>
    <Select
      label="{label} goal"
      hideLabel
      value={choice?.aim}
      options={AIMS}
      onchange={(aim) => (aim ? send('setGoal', { response, aim }) : send('removeGoal', { response }))}
    />
  </td>
  {#each hasWeight ? KEYS : KEYS.slice(0, -1) as key (key)}
    <td>
      {#if goal && (key !== 'target' || goal.aim === 'target')}
        <UsualNumber
          label="{label} {NAMES[key]}"
          value={choice?.[key]}
          usual={goal[key]}
          onchange={(value) => send('setGoal', { response, [key]: value })}
          onclear={() => send('setGoal', { response, clear: [key] })}
        />
      {/if}
    </td>
  {/each}
</tr>
