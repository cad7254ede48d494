<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import QueryBlocks from '../blocks/QueryBlocks.svelte';
  import { live } from '../state/live.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';

  const setup = live('searchSetup', () => ({}));
  const active = $derived(setup.value?.active);
</script>

{#if active?.foundBy}
  <Card title="Nested cross-validation of {active.name}">
    <QueryBlocks name="nestedOfModel" args={{ model: active.id }} />
  </Card>
{:else if setup.value}
  <EmptyState
    icon={Search}
    title="No search to rerun"
    text="Nested cross-validation reruns the search that found a model. Select a searched, unedited model on the leaderboard, or find one."
  >
    <Button variant="primary" onclick={() => show('Compare', 'Search')}>Search for a model</Button>
  </EmptyState>
{/if}
