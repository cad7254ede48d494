<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { view } from '../state/view.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';

  const setup = live('searchSetup', () => ({}));
  const active = $derived(setup.value?.active);
  const nested = live('nestedOfModel', () => (active?.foundBy ? { model: active.id } : null));

  function openSearch(): void {
    view.pane.Compare = 'Search';
    view.tab = 'Compare';
  }
</script>

{#if active?.foundBy}
  <Card title="Nested cross-validation of {active.name}">
    <Answer of={nested}>
      {#snippet children(blocks)}<Blocks {blocks} />{/snippet}
    </Answer>
  </Card>
{:else if setup.value}
  <EmptyState
    icon={Search}
    title="No search to rerun"
    text="Nested cross-validation reruns the search that found a model. Select a searched, unedited model on the leaderboard, or find one."
  >
    <Button variant="primary" onclick={openSearch}>Search for a model</Button>
  </EmptyState>
{/if}
