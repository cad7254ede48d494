<script lang="ts">
  import { counted, listText } from '../../../core/notice/phrases';
  import type { Merge } from '../../../core/table/similar-levels';
  import { ask, live } from '../../state/live.svelte';
  import Button from '../../ui/Button.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import TextField from '../../ui/TextField.svelte';

  interface Props {
    column: string;
    ticked: string[];
    /** With `isLast`, the merged level goes after the others, so that it does not become the reference. */
    merge: (renames: Merge[], isLast?: boolean) => void;
  }

  const OTHER = 'Other';

  const { column, ticked, merge }: Props = $props();
  let name = $state('');
  let fewerThan = $state(5);
  const found = live('levelsToMerge', () => ({ column, fewerThan }));
  const rare = $derived(found.value?.rare ?? []);
  const alike = $derived(found.value?.alike ?? []);
  const suggested = $derived(ticked.length > 3 ? OTHER : ticked.join(' or '));

  const into = (levels: string[], to: string): Merge[] => levels.map((from) => ({ from, to }));

  /** Apply takes these too, so that no tick is dropped. */
  export const tickedMerges = (): Merge[] =>
    ticked.length > 1 ? into(ticked, name.trim() || suggested) : [];

  /** Asked afresh, since the click may be what commits the number. */
  async function mergeRare(): Promise<void> {
    const levels = (await ask('levelsToMerge', { column, fewerThan }))?.rare ?? [];
    if (levels.length) merge(into(levels, OTHER), true);
  }
</script>

<div role="group" aria-label="Merge levels">
  <TextField
    label="New name"
    placeholder={ticked.length > 1 ? suggested : 'Tick two or more levels'}
    bind:value={name}
  />
  <Button disabled={ticked.length < 2} onclick={() => merge(tickedMerges())}>Merge ticked</Button>
  <NumberField
    label="Rare means fewer rows than"
    width="64px"
    integer
    min={1}
    value={fewerThan}
    onchange={(value) => (fewerThan = value)}
  />
  <Button onclick={mergeRare}>
    {rare.length ? `Merge ${counted(rare.length, 'rare level')} into ${OTHER}` : 'No level is that rare'}
  </Button>
  {#if alike.length}
    <p>
      Alike but for case or punctuation: {listText(
        alike.map((group) => group.join(' / ')),
        5,
      )}
    </p>
    <Button onclick={() => merge(alike.flatMap((group) => into(group, group[0])))}>Merge alike</Button>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 220px;
    align-items: end;
    gap: 8px 12px;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
