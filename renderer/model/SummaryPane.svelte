<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import type { Option } from '../ui/controls';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { BuiltModel } from './builder';

  const LEVELS = [0.8, 0.9, 0.95, 0.98, 0.99, 0.999];
  const ERRORS: Option<BuiltModel['standardErrors']>[] = [
    { value: undefined, label: 'Classical' },
    { value: 'hc0', label: 'Robust, HC0 (White)' },
    { value: 'hc1', label: 'Robust, HC1' },
    { value: 'hc2', label: 'Robust, HC2' },
    { value: 'hc3', label: 'Robust, HC3' },
  ];

  const { model }: { model: BuiltModel } = $props();
  const summary = live('modelSummary', () => ({ model: model.id }));
  const fitting = live('modelFitting', () => ({ model: model.id }));
  const levels = $derived([...new Set([...LEVELS, model.confidence])].sort());
</script>

<Answer of={summary}>
  {#snippet children(blocks)}
    <!-- The builder already shows some of the notices, with their fixes. -->
    <Blocks
      blocks={blocks.filter(
        (block) => block.type !== 'notice' || !model.notices.some(({ code }) => code === block.code),
      )}
    />
    <Toolbar>
      {#snippet end()}
        <Select
          label="Confidence"
          value={model.confidence}
          options={levels.map((value) => ({ value, label: `${Number((100 * value).toFixed(4))}%` }))}
          onchange={(confidence) => send('setConfidence', { confidence })}
        />
        <Select
          label="Standard errors"
          value={model.standardErrors}
          options={ERRORS}
          onchange={(standardErrors) => send('setStandardErrors', { id: model.id, standardErrors })}
        />
      {/snippet}
    </Toolbar>
  {/snippet}
</Answer>
{#if summary.value}
  <div><Answer of={fitting}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer></div>
{/if}

<style>
  div {
    margin: 0 -14px;
    padding: 12px 14px 0;
    border-top: 1px solid var(--border);
  }
</style>
