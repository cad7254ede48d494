<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { countText } from '../../core/notice/phrases';
  import { ask } from '../state/live.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import TextField from '../ui/TextField.svelte';
  import type { Sheet } from './sheet.svelte';

  const { sheet }: { sheet: Sheet } = $props();
  const id = $props.id();
  let text = $state('');
  /** Empty until the text has been looked for. */
  let outcome = $state('');

  async function find(backwards: boolean): Promise<void> {
    // A first search takes in the cell that the keyboard is at.
    const from = { ...sheet.head, column: sheet.head.column - (outcome || backwards ? 0 : 1) };
    const found = await ask('findCell', { text, from, backwards });
    if (!found) return;
    outcome = found.place ? `${countText(found.index)} of ${countText(found.count)}` : 'No match';
    if (found.place) sheet.goTo(found.place, { focus: false });
  }

  function onkeydown({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Enter' && text) void find(shiftKey);
    if (key === 'Escape') sheet.goTo(sheet.head);
  }

  function onshortcut(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'f' || sheet.dialog) return;
    event.preventDefault();
    document.querySelector<HTMLInputElement>(`input[name="${id}"]`)?.select();
  }
</script>

<svelte:document onkeydown={onshortcut} />

<span class="find">
  <span class="muted" role="status">{outcome}</span>
  {#if text}
    <IconButton small icon={ChevronUp} label="Previous match" onclick={() => find(true)} />
    <IconButton small icon={ChevronDown} label="Next match" onclick={() => find(false)} />
  {/if}
  <TextField
    label="Find"
    hideLabel
    placeholder="Find"
    enterkeyhint="search"
    width="120px"
    name={id}
    bind:value={text}
    oninput={() => (outcome = '')}
    {onkeydown}
  />
</span>

<style>
  .find {
    display: flex;
    align-items: center;
    gap: 4px;
  }
</style>
