<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { counted, countText } from '../../core/notice/phrases';
  import { send } from '../state/session.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { Sheet } from './sheet.svelte';

  const { sheet }: { sheet: Sheet } = $props();
  const { filters, sort, excludedCount, shownCount, rowCount, columns, isHeld } = $derived(sheet.outline);

  function edit(name: string): void {
    const column = columns.find((other) => other.name === name);
    if (column) sheet.dialog = { type: 'filter', column };
  }
</script>

{#if filters.length || sort || excludedCount}
  <Toolbar label="Filters, exclusions and order">
    {#each filters as { column, label } (column)}
      <span class="chip">
        <button class="truncate" title="Change this filter" onclick={() => edit(column)}>{label}</button>
        <IconButton
          small
          icon={X}
          label="Remove the filter on {column}"
          onclick={() => send('removeFilter', { column })}
        />
      </span>
    {/each}
    {#if excludedCount}
      <span class="chip">
        {counted(excludedCount, 'row')} excluded
        <IconButton small icon={X} label="Include all rows" onclick={() => send('includeAllRows', {})} />
      </span>
    {/if}
    {#if sort}
      <span class="chip">
        <span class="truncate">Sorted by {sort.column}{sort.descending ? ', descending' : ''}</span>
        <IconButton small icon={X} label="Restore the original order" onclick={() => send('sortRows', {})} />
      </span>
    {/if}
    {#if isHeld}
      <span class="muted">
        The rows hold still until you {sort ? 'click another' : 'move to another'}.
      </span>
    {:else if filters.length}
      <span class="muted">
        {countText(shownCount)} of {counted(rowCount, 'row')} pass. Every model follows the filters.
      </span>
    {/if}
  </Toolbar>
{/if}

<style>
  .chip {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    max-width: 360px;
    padding-left: 9px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent-text);
    font-weight: 500;
  }
</style>
