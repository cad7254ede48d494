<script lang="ts">
  import type { InverseForm } from '../../core/views/aims';
  import Result from '../blocks/Result.svelte';
  import { send } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import { optionsOf } from '../ui/controls';
  import NumberField from '../ui/NumberField.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const { model: id, form }: { model: number; form: InverseForm } = $props();
</script>

<Card title="Inverse prediction">
  {#snippet actions()}
    <Button aria-label="Remove inverse prediction" onclick={() => send('removeInverse', { id })}>
      Remove
    </Button>
  {/snippet}
  {#if form.columns.length}
    <Toolbar>
      <NumberField
        label="Wanted {form.label}"
        width="96px"
        value={form.wanted}
        onchange={(wanted) => send('setInverse', { id, wanted })}
      />
      <Select
        label="Solve for"
        value={form.column}
        options={optionsOf(form.columns)}
        onchange={(column) => send('setInverse', { id, column })}
      />
      {#if form.holdsOthers}<span class="muted">The others are held where the profiler has them.</span>{/if}
    </Toolbar>
    {#if form.wanted === undefined}
      <p class="muted">Type the value that you want, to find the {form.column} that gives it.</p>
    {:else}
      <Result id="inverse" />
    {/if}
  {:else}
    <p class="muted">This model has no numeric predictor to solve for.</p>
  {/if}
</Card>
