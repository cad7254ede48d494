<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import Answer from '../../ui/Answer.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import NestedTests from './NestedTests.svelte';
  import Part from './Part.svelte';

  const TYPES = [
    { value: 1, label: 'Type I' },
    { value: 2, label: 'Type II' },
    { value: 3, label: 'Type III' },
  ] as const;

  const { model }: { model: number } = $props();
  const settings = live('inferenceSettings', () => ({}));
  const anova = live('modelAnova', () => ({ model }));
  const lackOfFit = live('modelLackOfFit', () => ({ model }));
</script>

{#if settings.value}
  <Segmented
    label="Sums of squares"
    value={settings.value.anovaType}
    options={TYPES}
    onchange={(anovaType) => send('changeInference', { anovaType })}
  />
{/if}
<Answer of={anova}>{#snippet children(blocks)}<Blocks {blocks} />{/snippet}</Answer>
{#if anova.value}
  <Part>
    <Answer of={lackOfFit}>
      {#snippet children(blocks)}
        {#if blocks[0].type === 'notice'}<p class="muted">{blocks[0].message}</p>{:else}<Blocks
            {blocks}
          />{/if}
      {/snippet}
    </Answer>
  </Part>
  <Part><NestedTests /></Part>
{/if}
