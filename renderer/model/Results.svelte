<script lang="ts">
  import Card from '../ui/Card.svelte';
  import Panes from '../ui/Panes.svelte';
  import type { BuiltModel } from './builder';
  import ResultPane from './panes/ResultPane.svelte';
  import SummaryPane from './panes/SummaryPane.svelte';
  import TestSettings from './TestSettings.svelte';

  const { model }: { model: BuiltModel } = $props();
  const panes = $derived(model.panes);
</script>

<Card label="Results">
  <Panes tab="Model" names={panes.map(({ name }) => name)}>
    {#snippet actions()}{#if model.hasIntervals}<TestSettings {model} />{/if}{/snippet}
    {#snippet children(name)}
      {const pane = $derived(panes.find((other) => other.name === name))}
      {#if name === 'Summary'}<SummaryPane {model} />{:else if pane}<ResultPane {pane} />{/if}
    {/snippet}
  </Panes>
</Card>
