<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';

  interface Props {
    model: number;
    query: 'checklist' | 'residualCharts' | 'influence' | 'collinearity';
  }

  const { model, query }: Props = $props();
  // svelte-ignore state_referenced_locally
  const answer = live(query, () => ({ model }));
</script>

<Answer of={answer}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer>
