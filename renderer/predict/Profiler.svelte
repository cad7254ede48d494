<script lang="ts">
  import { isInterval } from '../../core/blocks/chart';
  import type { Position } from '../../core/project/prediction/settings';
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import PageChooser from '../ui/PageChooser.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import ProfilerPanel from './ProfilerPanel.svelte';

  const { model }: { model: number } = $props();
  let from = $state(0);
  /** Where the held slider is, and where it was when last asked about. */
  let held: Position | undefined = $state.raw();
  let moving: Position | undefined = $state.raw();
  const profiler = live('profiler', () => ({ model, from, moving }));

  // A new question withdraws the last, so a drag would show nothing until it paused unless each answer is waited for.
  $effect(() => {
    if (!profiler.pending) moving = held;
  });

  async function release(position: Position): Promise<void> {
    await send('moveProfiler', position);
    if (held?.column === position.column && held.value === position.value) held = moving = undefined;
  }
</script>

<Card title="Profiler">
  {#snippet actions()}
    <Toolbar>
      <Button disabled={!profiler.value?.isMoved} onclick={() => send('resetProfiler', {})}>Reset</Button>
      <Button
        disabled={!profiler.value?.names.length}
        onclick={() => send('addPredictionRow', { id: model })}
      >
        Add as a row
      </Button>
    </Toolbar>
  {/snippet}
  <Answer of={profiler}>
    {#snippet children({ names, size, figures, panels })}
      {const notices = $derived(figures.filter(({ type }) => type === 'notice'))}
      <div role="status">
        {#each figures.filter(({ type }) => type === 'table') as table, k (k)}<Blocks
            blocks={[table]}
          />{/each}
      </div>
      <PageChooser {names} {size} bind:from />
      <div class="panels">
        {#each panels as { charts, control } (control.name)}
          <ProfilerPanel
            {charts}
            {control}
            held={held?.column === control.name ? held.value : undefined}
            onhold={(position) => (held = position)}
            onrelease={release}
          />
        {/each}
      </div>
      <!-- Below the sliders, so that one does not move under the pointer when a notice appears. -->
      {#if notices.length}<Blocks blocks={notices} />{/if}
      {#if panels.length}
        <p class="muted">
          Each panel varies one predictor and holds the others at their settings.
          {#if panels.some(({ charts }) => charts.some(({ marks }) => marks.some(isInterval)))}A band is the
            confidence interval around the curve.{/if}
        </p>
      {/if}
    {/snippet}
  </Answer>
</Card>

<style>
  /* The prediction stays in sight while a slider further down is moved. */
  [role='status'] {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr));
    gap: 8px 20px;
    position: sticky;
    z-index: 2;
    top: -16px;
    margin-block: -6px;
    padding-block: 6px;
    background: var(--surface);
  }
  .panels {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(200px, 28%), 1fr));
    gap: 16px 20px;
  }
</style>
