<!-- One entry of the list of results. Its slower part follows the rest. -->
<script lang="ts">
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';
  import Blocks from './Blocks.svelte';

  interface Props {
    id: string;
    from?: number;
    /** For a result about some of the models. */
    models?: number[];
    hasMore?: boolean;
  }

  const { id, from, models, hasMore = false }: Props = $props();
  const first = live('result', () => ({ id, from, models }));
  const more = live('result', () => (hasMore ? { id, from, models, part: 'more' as const } : null));
</script>

{#each hasMore && first.value ? [first, more] : [first] as answer (answer)}
  {#if answer.value?.length !== 0}
    <Answer of={answer}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer>
  {/if}
{/each}
