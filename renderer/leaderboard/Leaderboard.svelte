<script lang="ts">
  import { ACTIVE_MODEL } from '../../core/project/active-model';
  import { noticeBlocks } from '../../core/blocks/block';
  import { counted } from '../../core/notice/phrases';
  import type { StandingsGroup } from '../../core/views/standings';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { show, view } from '../state/view.svelte';
  import Blocks from '../blocks/Blocks.svelte';
  import FindBestButton from '../search/FindBestButton.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Help from '../ui/Help.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import ModelCard from './ModelCard.svelte';

  const HELP =
    'Comparable R² is R² on the response’s own scale and on the same rows, so it compares across transforms. Jackknife R² predicts each row from the others, and k-fold R² each fold; the one shown is the one that the verdict rests on. AIC on y is AIC on that same scale, and lower is better; a density’s does not compare with a probability’s.';
  /** Scores that come sooner than this need nothing in their place, which would only flicker. */
  const LATE_MS = 50;

  const list = live('modelList', () => ({}));
  const scores = live('standings', () => ({ had: [] }));
  let isLate = $state(false);
  $effect(() => {
    if (!scores.pending) return;
    const timer = setTimeout(() => (isLate = true), LATE_MS);
    return () => {
      clearTimeout(timer);
      isLate = false;
    };
  });
  const early = live('earlyStandings', () => (isLate ? {} : null));
  const standIn = $derived(scores.pending && !early.pending ? early.value : undefined);
  // Asked after the scores, which must not wait for it. The last answer stands meanwhile.
  const verdict = live('verdictModels', () => (scores.pending ? null : {}));
  const byFolds = live('foldStandings', () => (scores.pending ? null : {}));
  let winners: number[] = $state.raw([]);
  $effect(() => {
    if (!scores.pending && !verdict.pending) winners = verdict.value ?? [];
  });
  const models = $derived(new Map(list.value?.models.map((model) => [model.id, model])));
  const active = $derived(list.value?.active ?? null);

  // The scores may lag behind the list: deleted models go at once, and new ones wait at the end.
  const groups: StandingsGroup[] = $derived.by(() => {
    const scored = (standIn ?? scores.value?.groups ?? []).map((group) => ({
      ...group,
      standings: group.standings.filter(({ id }) => models.has(id)),
    }));
    const known = new Set(scored.flatMap(({ standings }) => standings.map(({ id }) => id)));
    const waiting = [...models.keys()].filter((id) => !known.has(id)).map((id) => ({ id }));
    return [...scored, { title: '', standings: waiting, notices: [] }].filter(
      ({ standings }) => standings.length,
    );
  });
</script>

<section aria-label="Leaderboard">
  <div class="top">
    <h2 class="caption">Models</h2>
    <Help text={HELP} />
  </div>
  {#if active !== null}
    <div
      class={['groups', { judging: verdict.pending, early: standIn || scores.isStage }]}
      aria-busy={scores.pending}
    >
      {#each groups as { title, shared, standings } (title)}
        {#if title}
          <h3 class="muted">
            <span class="title">{title}</span>
            {#if shared}<span>{counted(shared.rows, 'row')}</span>{/if}
          </h3>
        {/if}
        <ol aria-label={title || 'Not scored yet'}>
          {#each standings as standing (standing.id)}
            {const model = $derived(models.get(standing.id))}
            {#if model}
              <ModelCard
                {...standing}
                {...model}
                foldRSquared={byFolds.pending
                  ? undefined
                  : byFolds.value?.find(({ id }) => id === standing.id)?.r2}
                isVerdict={!standIn && !scores.isStage && winners.includes(standing.id)}
                isActive={standing.id === active}
                others={[...models.keys()].filter((id) => id !== standing.id)}
              />
            {/if}
          {/each}
        </ol>
      {/each}
    </div>
    <Toolbar label="Models">
      <Button
        title="Start again from the same response"
        onclick={async () => (await send('newModel', { id: ACTIVE_MODEL })) && show('Model', 'Summary')}
      >
        New
      </Button>
      <Button
        title="Keep this model and change a copy"
        onclick={async () => (await send('duplicateModel', { id: ACTIVE_MODEL })) && show('Model')}
      >
        Duplicate
      </Button>
      <Button title="Let a search choose the terms" onclick={() => show('Compare', 'Search')}>Search…</Button>
      <Button
        class="forms"
        title="Add this model with and without logs, and as the other kinds that suit its response"
        onclick={async () => (await send('tryOtherForms', { id: ACTIVE_MODEL })) && show('Compare', 'Forms')}
      >
        Try other forms
      </Button>
      <FindBestButton class="forms" />
    </Toolbar>
    <div class="notices">
      <Answer of={scores}>
        {#snippet children(value)}<Blocks
            blocks={noticeBlocks(value.groups.flatMap(({ notices }) => notices))}
          />{/snippet}
      </Answer>
    </div>
  {:else if list.value}
    <p class="muted">Every model you build is ranked here: same rows, same scale.</p>
    {#if view.tab !== 'Model'}<Button onclick={() => show('Model')}>Build a model</Button>{/if}
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 0 0 clamp(228px, 22vw, 380px);
    flex-direction: column;
    gap: 8px;
    min-width: 0;
    padding: 14px 12px 10px;
    overflow-y: auto;
    border-left: 1px solid var(--border);
    background: var(--surface);
  }
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .groups {
    position: relative;
    min-height: 96px;
    margin: 0 -6px;
    padding: 0 6px 2px;
    overflow-y: auto;
  }
  .groups[aria-busy='true']:not(.early) :global(:is(.score, .badge)),
  .judging :global(.badge) {
    opacity: 0.4;
    transition: opacity 150ms 300ms;
  }
  h3 {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    margin-bottom: 5px;
    font-size: 12px;
    font-weight: 400;
    white-space: nowrap;
  }
  .title {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  ol + h3 {
    margin-top: 12px;
  }
  section :global([role='group'] > button) {
    flex: 1 1 auto;
    padding: 0 7px;
  }
  section :global([role='group'] > .forms) {
    flex-basis: 100%;
  }
  .notices {
    flex: none;
    max-height: 38%;
    overflow-y: auto;
    font-size: 12px;
  }
  @media (width < 880px) {
    section {
      flex: none;
      border-top: 1px solid var(--border);
      border-left: 0;
    }
    .notices {
      max-height: none;
    }
  }
</style>
