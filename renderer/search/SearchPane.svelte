<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import { untrack } from 'svelte';
  import Blocks from '../blocks/Blocks.svelte';
  import { applyFix } from '../blocks/fix';
  import { live } from '../state/live.svelte';
  import { show } from '../state/view.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import NestedCard from './NestedCard.svelte';
  import SearchOptions from './SearchOptions.svelte';

  const setup = live('searchSetup', () => ({}));
  let known: number[] = [];
  let start: number | undefined = $state();
  const active = $derived(setup.value?.active?.id);

  // The search follows the chosen model, except to one that it has just added: its results then stay in view.
  $effect.pre(() => {
    const ids = untrack(() => setup.value?.models.map(({ id }) => id) ?? []);
    const before = untrack(() => start);
    const wasJustFound =
      active !== undefined && !known.includes(active) && untrack(() => setup.value?.active?.foundBy);
    if (!wasJustFound || before === undefined) start = active;
    known = ids;
  });

  const model = $derived(setup.value?.models.some(({ id }) => id === start) ? start : active);
  const from = (): { model: number } | null => (model === undefined ? null : { model });
  const settings = live('searchSettings', from);
  const results = live('searchResults', from);
  const asked = $derived(JSON.stringify([model, settings.value]));
</script>

{#if setup.value && model !== undefined}
  {#if settings.value}
    <SearchOptions
      settings={settings.value}
      models={setup.value.models}
      {model}
      onstart={(id) => (start = id)}
    />
  {/if}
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
    {#key asked}<NestedCard {model} />{/key}
  {/if}
{:else if setup.value}
  <EmptyState
    icon={Search}
    title="No model to search from"
    text="Choose a response on the Model tab. A search can then find its terms and their form."
  >
    <Button variant="primary" onclick={() => show('Model')}>Build a model</Button>
  </EmptyState>
{/if}
