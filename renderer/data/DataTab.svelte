<script lang="ts">
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';
  import type { SheetOutline } from '../../core/views/data/outline';
  import SheetScreen from './SheetScreen.svelte';

  const answer = live('sheetOutline', () => ({}));
  /** The grid stays while a newer outline is on its way, or if the user stops it. */
  let outline: SheetOutline | undefined = $state.raw();
  $effect(() => {
    if (answer.value) outline = answer.value;
  });
</script>

{#if outline}
  <SheetScreen {outline} />
{:else}
  <div class="page"><Answer of={answer}>{#snippet children()}{/snippet}</Answer></div>
{/if}
