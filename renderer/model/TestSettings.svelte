<!-- The confidence level and the kind of standard errors, which every pane follows. -->
<script lang="ts">
  import { ACTIVE_MODEL } from '../../core/project/active-model';
  import { percentText } from '../../core/blocks/format';
  import { send } from '../state/session.svelte';
  import type { BuiltModel } from './builder';
  import Select from '../ui/Select.svelte';

  const LEVELS = [0.8, 0.9, 0.95, 0.98, 0.99, 0.999];

  const { model }: { model: BuiltModel } = $props();
  const levels = $derived([...new Set([...LEVELS, model.confidence])].sort());
</script>

<div>
  <Select
    label="Confidence"
    hideLabel
    value={model.confidence}
    options={levels.map((value) => ({ value, label: `${percentText(value)} confidence` }))}
    onchange={(confidence) => send('setConfidence', { confidence })}
  />
  {#if model.errors.length}
    <Select
      label="Standard errors"
      hideLabel
      value={model.errors.find(({ isChosen }) => isChosen)}
      options={model.errors.map((value) => ({ value, label: value.label }))}
      onchange={(option) => send('setStandardErrors', { id: ACTIVE_MODEL, standardErrors: option?.choice })}
    />
  {/if}
</div>

<style>
  div {
    --control-height: 26px;
    display: flex;
    gap: 6px;
    font-size: 12px;
  }
</style>
