<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import Blocks from '../blocks/Blocks.svelte';
  import { applyFix } from '../blocks/fix';
  import { live } from '../state/live.svelte';
  import { view } from '../state/view.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import NestedCard from './NestedCard.svelte';
  import SearchOptions from './SearchOptions.svelte';

  const setup = live('searchSetup', () => ({}));
  const active = $derived(setup.value?.active);
  const results = live('searchResults', () => (active ? { model: active.id } : null));
  const asked = $derived(JSON.stringify([active?.id, setup.value?.settings]));
</script>

{#if setup.value && active}
  <SearchOptions settings={setup.value.settings} models={setup.value.models} model={active.id} />
  <Answer of={results}>
    {#snippet children(stages)}
      {#each stages as { title, blocks, adoption }, k (k)}
        <Card {title}>
          {#snippet actions()}
            {#if adoption}
              <Button
                variant={adoption.isDone || k < stages.length - 1 ? 'default' : 'primary'}
                icon={adoption.isDone ? Check : Plus}
                title={adoption.name}
                aria-disabled={adoption.isDone}
                onclick={() => adoption.isDone || applyFix(adoption)}
              >
                {adoption.isDone ? 'On the leaderboard' : 'Add to leaderboard'}
              </Button>
            {/if}
          {/snippet}
          <Blocks {blocks} />
        </Card>
      {/each}
    {/snippet}
  </Answer>
  {#if results.value?.[0].adoption}
    {#key asked}<NestedCard model={active.id} />{/key}
  {/if}
{:else if setup.value}
  <EmptyState
    icon={Search}
    title="No model to search from"
    text="Choose a response on the Model tab. A search can then find its terms and their form."
  >
    <Button variant="primary" onclick={() => (view.tab = 'Model')}>Build a model</Button>
  </EmptyState>
{/if}
