<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Blocks from '../blocks/Blocks.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
  import { live } from '../state/live.svelte';
  import { session } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import FindBestButton from './FindBestButton.svelte';
  import { finder } from './finder.svelte';

  const choice = live('bestResults', () => (finder.isRunning ? null : { isNested: false }));
  // The leaderboard's figures go first, since the nested one costs a whole search for each fold.
  const standings = live('foldStandings', () => (choice.value && !choice.pending ? {} : null));
  const isDue = $derived(Boolean(choice.value) && !choice.pending && !standings.pending);
  const nested = live('bestResults', () => (isDue ? { isNested: true } : null));
  const problem = $derived(finder.problem?.revision === session.state.revision ? finder.problem : undefined);
</script>

{#if finder.isRunning}
  <Card title="Finding the best model">
    {#snippet actions()}
      <Button title="Keep the best so far" onclick={() => finder.stop()}>Stop</Button>
    {/snippet}
    <progress aria-label="Steps done" value={finder.soFar?.steps ?? 0} max={finder.soFar?.allSteps ?? 1}
    ></progress>
    {#if finder.soFar}<Blocks blocks={finder.soFar.blocks} />{:else}<p class="muted">
        Trying the first models…
      </p>{/if}
  </Card>
{:else if problem}
  <Callout tone="error">{problem.message}</Callout>
{:else}
  <WithModels text="Choose a response, and the search finds the rest.">
    <Answer of={choice}>
      {#snippet children(blocks)}
        {#if blocks}
          <Card title="Best model">
            <Blocks blocks={(!nested.pending && nested.value) || blocks} />
            {#if nested.problem}
              <Callout tone="error">{nested.problem.message}</Callout>
            {:else if nested.cancelled}
              <Callout tone="info">
                The nested R² was stopped. <Button variant="link" onclick={nested.retry}>
                  Compute again
                </Button>
              </Callout>
            {:else if nested.pending || !nested.value}
              <p class="muted" role="status">
                The R² to expect on new rows will follow: the search is being rerun inside every fold.
              </p>
            {/if}
          </Card>
        {:else}
          <EmptyState
            icon={Sparkles}
            title="Let Fitbench find the model"
            text="It tries transforms, curves, interactions and other kinds for the chosen model’s response, and says how well the best will predict."
          >
            <FindBestButton />
          </EmptyState>
        {/if}
      {/snippet}
    </Answer>
  </WithModels>
{/if}

<style>
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
</style>
