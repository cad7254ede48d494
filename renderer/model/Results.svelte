<script lang="ts">
  import { live } from '../state/live.svelte';
  import Card from '../ui/Card.svelte';
  import Panes from '../ui/Panes.svelte';
  import type { BuiltModel } from './builder';
  import ResultPane from './panes/ResultPane.svelte';
  import SummaryPane from './panes/SummaryPane.svelte';
  import TestSettings from './TestSettings.svelte';

  const { model }: { model: BuiltModel } = $props();
  const listed = live('modelPanes', () => ({ model: model.id }));
  const panes = $derived(listed.value ?? []);
</script>

{#if panes.length}
  <Card label="Results">
    <Panes tab="Model" names={panes.map(({ name }) => name)}>
      {#snippet actions()}<TestSettings {model} />{/snippet}
      {#snippet children(name)}
        {const pane = $derived(panes.find((other) => other.name === name))}
        {#if name === 'Summary'}<SummaryPane {model} />{:else if pane}<ResultPane
            model={model.id}
            {pane}
          />{/if}
      {/snippet}
    </Panes>
  </Card>
{/if}
