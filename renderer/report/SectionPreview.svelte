<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';

  const { id, model, digits, across }: { id: string; model?: number; digits: number; across: number } =
    $props();
  const section = live('reportSection', () => ({ id, chosen: model }));
</script>

<div hidden={section.value?.length === 0}>
  <Answer of={section}>
    {#snippet children(blocks)}<Blocks {blocks} {digits} {across} />{/snippet}
  </Answer>
</div>

<style>
  div {
    margin-top: 2em;
  }
</style>
