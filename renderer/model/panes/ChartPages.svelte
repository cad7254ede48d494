<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import { live } from '../../state/live.svelte';
  import Answer from '../../ui/Answer.svelte';
  import PageChooser from '../../ui/PageChooser.svelte';

  const { model, of }: { model: number; of: 'predictors' | 'added' } = $props();
  let from = $state(0);
  const page = live('modelChartPage', () => ({ model, of, from }));
</script>

<Answer of={page}>
  {#snippet children({ names, size, blocks })}
    <PageChooser {names} {size} bind:from />
    <Blocks {blocks} />
  {/snippet}
</Answer>
