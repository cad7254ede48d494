<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import QueryBlocks from '../../blocks/QueryBlocks.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import Answer from '../../ui/Answer.svelte';
  import { optionsOf } from '../../ui/controls';
  import Select from '../../ui/Select.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import Part from './Part.svelte';

  const { model }: { model: number } = $props();
  const equation = live('modelEquation', () => ({ model }));
</script>

<Answer of={equation}>
  {#snippet children({ blocks, factors, factor })}
    {#if factors.length > 1}
      <Toolbar>
        <Select
          label="An equation for each"
          options={optionsOf(factors)}
          value={factor ?? ''}
          onchange={(factorColumn) => send('changeInference', { factorColumn })}
        />
      </Toolbar>
    {/if}
    <Blocks {blocks} />
  {/snippet}
</Answer>
{#if equation.value}
  <Part><QueryBlocks name="modelMeanings" args={{ model }} /></Part>
{/if}
