<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { view } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Select from '../ui/Select.svelte';
  import NewRows from './NewRows.svelte';
  import Profiler from './Profiler.svelte';

  const list = live('modelList', () => ({}));
  const model = $derived(list.value?.active ?? null);
  const options = $derived(list.value?.models.map(({ id, name }) => ({ value: id, label: name })) ?? []);
</script>

{#if model !== null}
  <div class="page">
    <Select label="Predict with" value={model} {options} onchange={(id) => send('selectModel', { id })} />
    <NewRows {model} />
    <Profiler {model} />
  </div>
{:else if list.value}
  <EmptyState
    icon={Target}
    title="No model to predict with"
    text="Build a model first. Then type, paste or open new rows here."
  >
    <Button variant="primary" onclick={() => (view.tab = 'Model')}>Go to the Model tab</Button>
  </EmptyState>
{/if}
