<script lang="ts">
  import type { Component } from 'svelte';
  import ResidualsPane from './panes/ResidualsPane.svelte';
  import Card from '../ui/Card.svelte';
  import Panes from '../ui/Panes.svelte';
  import type { BuiltModel } from './builder';
  import DesignPane from './panes/DesignPane.svelte';
  import FormsPane from './panes/FormsPane.svelte';
  import AnovaPane from './panes/AnovaPane.svelte';
  import EffectsPane from './panes/EffectsPane.svelte';
  import EquationPane from './panes/EquationPane.svelte';
  import SummaryPane from './panes/SummaryPane.svelte';
  import TestSettings from './TestSettings.svelte';

  /** The panes after Summary, in order. Each gets the id of the model on screen. */
  const PANES: Record<string, Component<{ model: number }>> = {
    Equation: EquationPane,
    ANOVA: AnovaPane,
    Effects: EffectsPane,
    Residuals: ResidualsPane,
    Design: DesignPane,
    Forms: FormsPane,
  };

  const { model }: { model: BuiltModel } = $props();
</script>

<Card label="Results">
  <Panes tab="Model" names={['Summary', ...Object.keys(PANES)]}>
    {#snippet actions()}<TestSettings {model} />{/snippet}
    {#snippet children(name)}
      {const Pane = $derived(PANES[name])}
      {#if Pane}<Pane model={model.id} />{:else}<SummaryPane {model} />{/if}
    {/snippet}
  </Panes>
</Card>
