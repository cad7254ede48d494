<script lang="ts">
  import { untrack } from 'svelte';
  import { countText } from '../../../core/notice/phrases';
  import { COMPARISONS } from '../../../core/project/data/settings';
  import type { ColumnOutline, FilterOutline } from '../../../core/views/data/outline';
  import type { Problem } from '../../../electron/api';
  import { live } from '../../state/live.svelte';
  import { trySend } from '../../state/session.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import CheckList from '../../ui/CheckList.svelte';
  import { optionsOf } from '../../ui/controls';
  import FormDialog from '../../ui/FormDialog.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';

  const { column, filter, onclose }: { column: ColumnOutline; filter?: FilterOutline; onclose: () => void } =
    $props();
  const initial = untrack(() => filter);
  const isFactor = $derived(column.kind === 'categorical');
  const known = live('columnLevels', () => (isFactor ? { column: column.name } : null));
  const items = $derived(known.value?.levels.map(({ level, count }) => ({ name: level, count })) ?? []);

  /** Undefined keeps every level. */
  let levels = $state.raw(initial?.levels);
  let missing = $state(initial?.missing ?? false);
  const bounds = $state(
    (['≥', '≤'] as const).map((comparison, k) => initial?.bounds?.[k] ?? { comparison, value: '' }),
  );

  function apply(): Promise<Problem | undefined> {
    const tests = isFactor ? { levels } : { bounds: bounds.filter(({ value }) => value.trim()) };
    return trySend('setFilter', { column: column.name, missing, ...tests });
  }
</script>

<FormDialog title="Filter by {column.name}" verb="Apply filter" {apply} {onclose}>
  <p class="muted">The table and every model use only the rows that pass.</p>
  {#if isFactor}
    <CheckList
      label="Levels"
      {items}
      chosen={levels ?? items.map(({ name }) => name)}
      onchange={(names) => (levels = names)}
    />
    {#if known.value && known.value.total > items.length}
      <p class="muted">
        Only the first {countText(items.length)} of {countText(known.value.total)} levels can be chosen.
      </p>
    {/if}
  {:else}
    {#each bounds as bound, k (k)}
      <div class="bound">
        <span class="muted truncate">{k ? 'and' : column.name}</span>
        <Select
          label="Comparison {k + 1}"
          hideLabel
          bind:value={bound.comparison}
          options={optionsOf(COMPARISONS)}
        />
        <TextField
          label="Value {k + 1}"
          hideLabel
          placeholder={column.kind === 'date' ? 'yyyy-mm-dd' : 'any'}
          bind:value={bound.value}
        />
      </div>
    {/each}
  {/if}
  <Checkbox label="Also keep rows where it is missing" bind:checked={missing} />
</FormDialog>

<style>
  .bound {
    display: grid;
    grid-template-columns: 110px auto 1fr;
    align-items: center;
    gap: 8px;
  }
</style>
