<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { tick } from 'svelte';
  import { counted, countText } from '../../../core/notice/phrases';
  import type { Merge } from '../../../core/table/similar-levels';
  import type { Problem } from '../../../electron/api';
  import { live } from '../../state/live.svelte';
  import { trySend } from '../../state/session.svelte';
  import Callout from '../../ui/Callout.svelte';
  import Checkbox from '../../ui/Checkbox.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import TextField from '../../ui/TextField.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';
  import LevelMerges from './LevelMerges.svelte';

  const MOST_DRAWN = 100;

  const { column, onclose }: { column: string; onclose: () => void } = $props();
  const known = live('columnLevels', () => ({ column }));
  let levels: { from: string; to: string; count: number; isTicked: boolean }[] = $state([]);
  let sought = $state('');
  let problem: Problem | undefined = $state();
  let merger: { tickedMerges: () => Merge[] } | undefined = $state();
  let isReordered = false;
  $effect(() => {
    if (!levels.length && known.value?.total)
      levels = known.value.levels.map(({ level, count }) => ({
        from: level,
        to: level,
        count,
        isTicked: false,
      }));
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

  /** `merges` go with whatever has been typed, as one change. */
  function apply(merges: Merge[] = [], isLast = false): Promise<Problem | undefined> {
    const typed = new Map(levels.map(({ from, to }) => [from, to]));
    const merging = new Map(merges.map(({ from, to }) => [from, typed.get(to) ?? to]));
    const renames = [...new Map([...typed, ...merging])]
      .filter(([from, to]) => from !== to)
      .map(([from, to]) => ({ from, to }));
    const order = levels.map(({ from }) => from).filter((level) => !(isLast && merging.has(level)));
    return trySend('renameLevels', { column, renames, order: isReordered || isLast ? order : undefined });
  }

  async function merge(merges: Merge[], isLast?: boolean): Promise<void> {
    problem = await apply(merges, isLast);
    if (!problem) onclose();
  }
</script>

<FormDialog
  title="Levels of {column}"
  verb="Apply"
  width="560px"
  apply={() => apply(merger?.tickedMerges())}
  {onclose}
>
  <p class="muted">
    Rename, order or merge levels. The first is the reference, unless a model picks another.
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
        <Checkbox label="Tick {level.from}" hideLabel bind:checked={level.isTicked} />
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
  <LevelMerges
    bind:this={merger}
    {column}
    ticked={levels.filter(({ isTicked }) => isTicked).map(({ from }) => from)}
    {merge}
  />
  {#if problem}<Callout tone="error">{problem.message}</Callout>{/if}
  <p role="status">
    {merged ? `${counted(levels.length, 'level')} will become ${countText(levels.length - merged)}.` : ''}
  </p>
</FormDialog>

<style>
  ul {
    display: grid;
    gap: 4px;
    max-height: min(320px, 34vh);
    margin: 0;
    padding: 2px;
    overflow: auto;
  }
  li {
    display: grid;
    grid-template-columns: auto 1fr 90px auto auto;
    align-items: center;
    gap: 4px;
  }
  span {
    padding-right: 6px;
    text-align: right;
  }
</style>
