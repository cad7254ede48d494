<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Clock from '@lucide/svelte/icons/clock';
  import Funnel from '@lucide/svelte/icons/funnel';
  import Tag from '@lucide/svelte/icons/tag';
  import { counted, countText } from '../../../core/notice/phrases';
  import { KIND_MARKS } from '../../ui/kind-marks';
  import type { Sheet } from '../sheet.svelte';
  import { openMenuAt } from './keys';

  const { sheet, place }: { sheet: Sheet; place: number } = $props();
  const { columns, sort, filters, timeline } = $derived(sheet.outline);
  const column = $derived(columns.at(place));
  const distribution = $derived(column && sheet.distributions.get(column.name));
  const tallest = $derived(Math.max(1, ...(distribution?.bars ?? [])));
  const isChosen = $derived(place >= sheet.range.left && place <= sheet.range.right);

  function openMenu({ currentTarget }: { currentTarget: Element }): void {
    if (!isChosen) sheet.selectColumns(place);
    openMenuAt(currentTarget);
  }
</script>

{#if column}
  {const { name, kind, formula, label, unit, namesRows } = $derived(column)}
  {const description = $derived([label, kind === 'numeric' && unit && `(${unit})`].filter(Boolean).join(' '))}
  {const title = $derived(formula ? `${name} = ${formula}` : `${name}, ${kind}`)}
  <div class={['header', { chosen: isChosen }]} title={description ? `${title}\n${description}` : title}>
    <div class="line">
      {#if timeline?.time === name}
        <Clock size={12} role="img" aria-label="the time" />
      {:else if namesRows}
        <Tag size={12} role="img" aria-label="names the rows" />
      {:else}
        <span class="kind" role="img" aria-label={formula ? `computed, ${kind}` : kind}>
          {formula ? 'ƒx' : KIND_MARKS[kind]}
        </span>
      {/if}
      <strong class="truncate">{name}</strong>
      {#if description}<span class="description truncate">{description}</span>{/if}
      {#if sort?.column === name}
        {const Arrow = $derived(sort.descending ? ArrowDown : ArrowUp)}
        <Arrow size={12} role="img" aria-label={sort.descending ? 'descending' : 'ascending'} />
      {/if}
      {#if filters.some((filter) => filter.column === name)}<Funnel
          size={11}
          role="img"
          aria-label="filtered"
        />{/if}
      <button tabindex="-1" aria-label="Menu of {name}" onclick={openMenu}><ChevronDown size={13} /></button>
    </div>
    <div class="line summary">
      <span class={['bars', kind]}>
        {#each distribution?.bars ?? [] as count, bar (bar)}
          <i style:height="{count && Math.max(6, (100 * count) / tallest)}%"></i>
        {/each}
      </span>
      {#if distribution?.missing}
        <span class="missing">{countText(distribution.missing)} missing</span>
      {:else if distribution?.levels}
        <span>{counted(distribution.levels, 'level')}</span>
      {/if}
    </div>
  </div>
{:else if place === columns.length}
  <button class="add" tabindex="-1" onclick={() => (sheet.dialog = { type: 'name', at: place })}>
    + Add column
  </button>
{:else}
  <span class="visually-hidden">Empty column {place + 1}</span>
{/if}

<style>
  .header {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 3px;
    padding: 0 3px 0 9px;
    cursor: default;
  }
  .chosen {
    box-shadow: inset 0 -2px var(--accent);
  }
  .line {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  strong {
    font-weight: 600;
  }
  .description {
    flex: 1 1 0;
    font-weight: 400;
  }
  .description,
  .kind,
  .summary {
    color: var(--text-muted);
    font-size: 10.5px;
    white-space: nowrap;
  }
  .kind {
    font-weight: 600;
  }
  .line button {
    display: grid;
    flex: none;
    width: 24px;
    height: 24px;
    margin-left: auto;
    border-radius: var(--radius);
    color: var(--text-muted);
    place-items: center;
  }
  button:hover {
    background: var(--surface-hover);
  }
  .summary {
    align-items: end;
    justify-content: space-between;
    height: 19px;
    padding-right: 6px;
    font-weight: 400;
    line-height: 1;
  }
  .bars {
    display: flex;
    flex: 1;
    align-items: end;
    gap: 1px;
    min-width: 0;
    height: 100%;
  }
  i {
    flex: 0 1 12px;
    background: color-mix(in srgb, var(--accent) 45%, var(--surface));
  }
  .categorical i {
    background: color-mix(in srgb, var(--text-muted) 45%, var(--surface));
  }
  .missing {
    color: var(--warning-text);
  }
  .add {
    position: absolute;
    inset: 0;
    color: var(--text-muted);
    font-weight: 400;
  }
</style>
