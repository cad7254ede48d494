<!-- Restricts one model to the rows where a column has some levels, or passes a comparison. -->
<script lang="ts">
  import type { Problem } from '../../electron/api';
  import { live } from '../state/live.svelte';
  import { trySend } from '../state/session.svelte';
  import CheckList from '../ui/CheckList.svelte';
  import FormDialog from '../ui/FormDialog.svelte';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const COMPARISONS = [
    { value: '>=', label: 'is at least' },
    { value: '>', label: 'is above' },
    { value: '<=', label: 'is at most' },
    { value: '<', label: 'is below' },
    { value: '==', label: 'is' },
    { value: '!=', label: 'is not' },
  ] as const;

  const { id, column, onclose }: { id: number; column: string; onclose: () => void } = $props();
  const offered = live('subsetLevels', () => ({ model: id, column }));
  let ticked: string[] | undefined = $state.raw();
  let comparison: (typeof COMPARISONS)[number]['value'] = $state('>=');
  let text = $state('');
  const levels = $derived(ticked ?? offered.value?.chosen ?? []);

  const apply = (): Promise<Problem | undefined> =>
    offered.value
      ? trySend('keepLevels', { id, column, levels })
      : trySend('keepCompared', { id, column, comparison, text });
</script>

<!-- The answer decides which fields it has, and so what its button sends. -->
{#if offered.value !== undefined || !offered.pending}
  <FormDialog title="Use only some rows" width="420px" verb="Use these rows" {onclose} {apply}>
    {#if offered.value}
      <p>Fit this model to the rows where <strong>{column}</strong> is:</p>
      <CheckList
        label="Levels of {column}"
        items={offered.value.levels}
        chosen={levels}
        onchange={(chosen) => (ticked = chosen)}
      />
    {:else if offered.value === null}
      <p>Fit this model to the rows where <strong>{column}</strong>:</p>
      <Toolbar>
        <Select
          label="Comparison"
          hideLabel
          value={comparison}
          options={COMPARISONS}
          onchange={(value) => (comparison = value)}
        />
        <TextField label="Value" hideLabel placeholder="Value" bind:value={text} />
      </Toolbar>
    {/if}
    <p class="muted">Other models keep their rows. This one is ranked only with models of the same rows.</p>
  </FormDialog>
{/if}
