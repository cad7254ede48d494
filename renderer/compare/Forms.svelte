<script lang="ts">
  import { counted } from '../../core/notice/phrases';
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const { model }: { model: number } = $props();
  const forms = live('modelForms', () => ({ model, had: [] }));
</script>

{#snippet add(untried: number)}
  <Button variant="primary" onclick={() => send('tryOtherForms', { id: model })}>
    Add {counted(untried, 'more form')}
  </Button>
{/snippet}

<Answer of={forms}>
  {#snippet children({ blocks, compared, untried })}
    {#if !compared && untried}
      <EmptyState
        title="Would another form fit better?"
        text="Fit this model with and without logs, and as the other kinds that suit its response, and compare them on one scale."
      >
        {@render add(untried)}
      </EmptyState>
    {:else if !compared}
      <EmptyState title="This model has no other form" />
    {/if}
    <Blocks {blocks} />
    {#if compared && untried}<Toolbar>{@render add(untried)}</Toolbar>{/if}
  {/snippet}
</Answer>
