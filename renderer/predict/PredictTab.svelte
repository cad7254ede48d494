<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import ModelSelect from '../leaderboard/ModelSelect.svelte';
  import { live } from '../state/live.svelte';
  import { act } from '../state/session.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import NewRows from './NewRows.svelte';
  import Profiler from './Profiler.svelte';

  const list = live('modelList', () => ({}));
  const model = $derived(list.value?.active ?? null);
</script>

{#if model !== null}
  <div class="page">
    <Toolbar>
      <ModelSelect label="Predict with" models={list.value?.models ?? []} value={model} />
      {#snippet end()}
        <Button onclick={() => act('saveCalculator', { model })}>Save as Excel calculator…</Button>
      {/snippet}
    </Toolbar>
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
