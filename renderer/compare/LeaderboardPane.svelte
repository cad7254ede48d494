<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Card from '../ui/Card.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import RankingTable from './RankingTable.svelte';
  import Result from '../blocks/Result.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';

  const fits = live('leaderboardFits', () => ({}));
  const scores = live('leaderboardScores', () => ({}));
  /** At first the dearer queries wait their turn. After that the engine knows which are slow. */
  const afterScores = (): Record<string, never> | null => (scores.value ? {} : null);
  const verdicts = live('verdicts', afterScores);
  const stages = [scores, live('leaderboardValidation', afterScores)];
  const favourites = $derived(verdicts.value?.flatMap(({ best }) => best ?? []) ?? []);
  const stopped = $derived(stages.filter(({ cancelled, problem }) => cancelled || problem));
</script>

<WithModels text="Every model you build joins the leaderboard: same rows, same scale, same folds.">
  {#snippet children(models, active)}
    {#snippet choice(id: number | undefined, variant: 'primary' | 'default')}
      {const model = $derived(models.find((other) => other.id === id))}
      {#if model && model.id !== active}
        <Button {variant} onclick={() => send('selectModel', { id: model.id })}>
          <span class="truncate name">Choose {model.name}</span>
        </Button>
      {/if}
    {/snippet}

    {#if verdicts.value?.length !== 0 && (scores.value || scores.pending)}
      <Card title="Verdict">
        {#if !scores.value}<p class="muted">Waiting for the figures…</p>{/if}
        <Answer of={verdicts}>
          {#snippet children(all)}
            {#each all as { best, simpler, blocks }, k (k)}
              <Blocks {blocks} />
              {#if best !== undefined}
                <Toolbar>
                  {#if best === active}
                    <span class="muted chosen">This is the chosen model, which the report describes.</span>
                  {/if}
                  {@render choice(best, 'primary')}
                  {@render choice(simpler, 'default')}
                </Toolbar>
              {/if}
            {/each}
          {/snippet}
        </Answer>
      </Card>
    {/if}
    <Card label="All figures">
      <Answer of={fits}>
        {#snippet children(tables)}
          {#each tables as table, k (k)}
            <RankingTable {table} {stages} {active} {favourites} ids={models.map(({ id }) => id)} />
          {/each}
        {/snippet}
      </Answer>
      {#if stopped.length}
        <Callout tone="info">
          {stopped[0].problem?.message ?? 'Stopped before every column was filled.'}
          <Button variant="link" onclick={() => stopped.forEach((stage) => stage.retry())}>
            Compute again
          </Button>
        </Callout>
      {/if}
      {#if stages[1].value}<Result id="leaderboard-notices" />{/if}
    </Card>
  {/snippet}
</WithModels>

<style>
  .name {
    max-width: 280px;
  }
  .chosen {
    line-height: var(--control-height);
  }
</style>
