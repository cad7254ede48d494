<script lang="ts">
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';

  const step = live('experimentStep', () => ({}));

  async function analyse(): Promise<void> {
    // A design that has no effects to screen opens on its summary.
    if (await send('analyseExperiment', {})) show('Model', 'Screen');
  }
</script>

{#if step.value}
  <Callout tone="info">
    <div>
      <span>{step.value.message}</span>
      <Button variant="primary" disabled={!step.value.isReady} onclick={analyse}>
        Analyse the experiment
      </Button>
    </div>
  </Callout>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
  }
</style>
