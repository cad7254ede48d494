<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import Answer from '../../ui/Answer.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import ColumnSelect from './ColumnSelect.svelte';
  import Part from './Part.svelte';

  const { model }: { model: number } = $props();
  const equation = live('modelEquation', () => ({ model }));
  const meanings = live('modelMeanings', () => ({ model }));
</script>

<Answer of={equation}>
  {#snippet children({ blocks, factors, factor })}
    {#if factors.length > 1}
      <Toolbar>
        <ColumnSelect
          label="An equation for each"
          names={factors}
          value={factor}
          onchange={(factorColumn) => send('changeInference', { factorColumn })}
        />
      </Toolbar>
    {/if}
    <Blocks {blocks} />
  {/snippet}
</Answer>
{#if equation.value}
  <Part><Answer of={meanings}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer></Part>
{/if}
