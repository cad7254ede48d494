<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { tick } from 'svelte';
  import { counted, countText } from '../../../core/notice/phrases';
  import type { Problem } from '../../../electron/api';
  import { live } from '../../state/live.svelte';
  import { trySend } from '../../state/session.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import TextField from '../../ui/TextField.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';

  const MOST_DRAWN = 100;

  const { column, onclose }: { column: string; onclose: () => void } = $props();
  const known = live('columnLevels', () => ({ column }));
  let levels: { from: string; to: string; count: number }[] = $state([]);
  let sought = $state('');
  let isReordered = false;
  $effect(() => {
    if (!levels.length && known.value?.total)
      levels = known.value.levels.map(({ level, count }) => ({ from: level, to: level, count }));
  });
  const matching = $derived(levels.filter(({ from }) => from.toLowerCase().includes(sought.toLowerCase())));
  const merged = $derived(levels.length - new Set(levels.map(({ to }) => to.trim())).size);

  async function move(at: number, by: number, button: HTMLElement): Promise<void> {
    if (!levels[at + by]) return;
    [levels[at], levels[at + by]] = [levels[at + by], levels[at]];
    isReordered = true;
    await tick();
    button.focus();
  }

  function apply(): Promise<Problem | undefined> {
    const renames = levels.filter(({ from, to }) => from !== to).map(({ from, to }) => ({ from, to }));
    return trySend('renameLevels', {
      column,
      renames,
      order: isReordered ? levels.map(({ from }) => from) : undefined,
    });
  }
</script>

<FormDialog title="Levels of {column}" verb="Apply" width="500px" {apply} {onclose}>
  <p class="muted">
    Give levels the same name to merge them. The first is the reference, unless a model picks another.
  </p>
  {#if levels.length > 12}<TextField
      label="Search"
      hideLabel
      placeholder="Search"
      enterkeyhint="search"
      bind:value={sought}
    />{/if}
  <ul>
    {#each matching.slice(0, MOST_DRAWN) as level (level.from)}
      {const at = $derived(levels.indexOf(level))}
      <li>
        <TextField label="Name of {level.from}" hideLabel placeholder={level.from} bind:value={level.to} />
        <span class="muted">{counted(level.count, 'row')}</span>
        <IconButton
          small
          icon={ArrowUp}
          label="Move {level.from} up"
          onclick={(event) => move(at, -1, event.currentTarget)}
        />
        <IconButton
          small
          icon={ArrowDown}
          label="Move {level.from} down"
          onclick={(event) => move(at, 1, event.currentTarget)}
        />
      </li>
    {/each}
  </ul>
  {#if matching.length > MOST_DRAWN}<p class="muted">
      Search to see the other {countText(matching.length - MOST_DRAWN)}.
    </p>{/if}
  <p role="status">
    {merged ? `${counted(levels.length, 'level')} will become ${countText(levels.length - merged)}.` : ''}
  </p>
</FormDialog>

<style>
  ul {
    display: grid;
    gap: 4px;
    max-height: 320px;
    margin: 0;
    padding: 2px;
    overflow: auto;
  }
  li {
    display: grid;
    grid-template-columns: 1fr 90px auto auto;
    align-items: center;
    gap: 4px;
  }
  span {
    padding-right: 6px;
    text-align: right;
  }
</style>
