<script lang="ts">
  import type { FactorRow } from '../../core/views/aims';
  import { send } from '../state/session.svelte';
  import { optionsOf } from '../ui/controls';
  import Select from '../ui/Select.svelte';
  import UsualNumber from './UsualNumber.svelte';

  const { row }: { row: FactorRow } = $props();
  const { label, leeway, levels, isDate } = $derived(row);
  const column = $derived(leeway.column);

  const MODES = [
    { value: 'vary', label: 'Vary' },
    { value: 'whole', label: 'Whole numbers' },
    { value: 'lock', label: 'Lock at' },
  ] as const;
</script>

{#snippet field(key: 'low' | 'high' | 'value', name: string, usual: number)}
  <UsualNumber
    label="{label} {name}"
    value={leeway[key]}
    {usual}
    {isDate}
    onchange={(value) => send('setLeeway', { column, [key]: value })}
    onclear={() => send('setLeeway', { column, clear: [key] })}
  />
{/snippet}

<tr>
  <th scope="row">{label}</th>
  <td>
    <Select
      label="How {label} is set"
      hideLabel
      value={row.mode}
      options={MODES.filter(({ value }) => value !== 'whole' || !(levels || isDate))}
      onchange={(mode) => send('setLeeway', { column, mode })}
    />
  </td>
  {#if row.mode === 'lock'}
    <td colspan="2">
      {#if levels}
        <Select
          label="{label} locked at"
          hideLabel
          value={row.level}
          options={optionsOf(levels)}
          onchange={(level) => send('setLeeway', { column, level })}
        />
      {:else}
        {@render field('value', 'locked at', row.typical)}
      {/if}
    </td>
  {:else if levels}
    <td colspan="2" class="muted">Any level</td>
  {:else}
    <td>{@render field('low', 'lower bound', row.min)}</td>
    <td>{@render field('high', 'upper bound', row.max)}</td>
  {/if}
</tr>
