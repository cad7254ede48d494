<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';

  const { model }: { model: number } = $props();
  const design = live('modelDesign', () => ({ model }));
</script>

<Answer of={design}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer>
