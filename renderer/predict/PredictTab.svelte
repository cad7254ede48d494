<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import ModelSelect from '../leaderboard/ModelSelect.svelte';
  import { live } from '../state/live.svelte';
  import { act, send } from '../state/session.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import Inverse from './Inverse.svelte';
  import NewRows from './NewRows.svelte';
  import Optimize from './Optimize.svelte';
  import Profiler from './Profiler.svelte';

  const list = live('modelList', () => ({}));
  const model = $derived(list.value?.active ?? null);
  const optimizing = live('goalsForm', () => ({}));
  const inverse = live('inverseForm', () => (model === null ? null : { model }));
</script>

{#if model !== null}
  <div class="page">
    <Toolbar>
      <ModelSelect label="Predict with" models={list.value?.models ?? []} value={model} />
      {#snippet end()}
        {#if optimizing.value === null}
          <Button onclick={() => send('startOptimizing', { id: model })}>Optimize</Button>
        {/if}
        {#if inverse.value === null}
          <Button onclick={() => send('setInverse', { id: model })}>Inverse prediction</Button>
        {/if}
        <Button onclick={() => act('saveCalculator', { model })}>Save as Excel calculator…</Button>
      {/snippet}
    </Toolbar>
    {#if inverse.value}<Inverse {model} form={inverse.value} />{/if}
    {#if optimizing.value}<Optimize form={optimizing.value} />{/if}
    <NewRows {model} />
    <Profiler {model} />
  </div>
{:else if list.value}
  <EmptyState
    icon={Target}
    title="No model to predict with"
    text="Build a model first. Then type, paste or open new rows here."
  >
    <Button variant="primary" onclick={() => show('Model')}>Go to the Model tab</Button>
  </EmptyState>
{/if}
