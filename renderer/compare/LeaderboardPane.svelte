<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';

  const comparison = live('comparison', () => ({}));
</script>

<Answer of={comparison}>
  {#snippet children(blocks)}<Blocks {blocks} />{/snippet}
</Answer>
