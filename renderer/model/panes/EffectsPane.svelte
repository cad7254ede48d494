<script lang="ts" module>
  const VIEWS = [
    { value: 'effects', label: 'Effect plots', needs: 'Add a term to see its effect.' },
    {
      value: 'means',
      label: 'Means',
      needs: 'Adjusted means and box plots need a factor. Add one, or treat a number as one.',
    },
    {
      value: 'interactions',
      label: 'Interactions',
      needs: 'Interaction plots need two predictors. Add another.',
    },
    { value: 'contour', label: 'Contour', needs: 'A contour plot needs two numeric predictors.' },
    { value: 'coefficients', label: 'Coefficients', needs: 'Add a term to see its coefficient.' },
  ] as const;

  /** Kept while the pane is closed. */
  let view: (typeof VIEWS)[number]['value'] = $state('effects');
</script>

<script lang="ts">
  import Blocks from '../../blocks/Blocks.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import Answer from '../../ui/Answer.svelte';
  import { optionsOf } from '../../ui/controls';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';

  const { model }: { model: number } = $props();
  const choices = live('effectChoices', () => ({ model }));
  let wantedPage = $state(0);
  const pages = $derived.by(() => {
    const { predictors = [], perPage = 1 } = choices.value ?? {};
    return Array.from({ length: Math.ceil(predictors.length / perPage) }, (_, value) => {
      const names = predictors.slice(value * perPage, (value + 1) * perPage);
      return { value, label: names.length > 1 ? `${names[0]} to ${names.at(-1)}` : names[0] };
    });
  });
  const page = $derived(wantedPage < pages.length ? wantedPage : 0);
  const effects = live('modelEffects', () => ({ model, view, page }));

  /** Choosing the other's column swaps the two. */
  const withColumn = (pair: string[], place: number, name: string): string[] =>
    pair[1 - place] === name ? pair.toReversed() : pair.with(place, name);
</script>

{#snippet twoColumns(
  key: 'interactionColumns' | 'contourColumns',
  labels: string[],
  names: readonly string[],
  pair: string[],
)}
  {#each names.length > 1 ? labels : [] as label, place (label)}
    <Select
      {label}
      options={optionsOf(names)}
      value={pair[place]}
      onchange={(name) => send('changeInference', { [key]: withColumn(pair, place, name) })}
    />
  {/each}
{/snippet}

<Toolbar>
  <Segmented label="View" bind:value={view} options={VIEWS} />
  {#snippet end()}
    {#if choices.value}
      {const { predictors, numbers, factors, factor, interactionColumns, contourColumns } = $derived(
        choices.value,
      )}
      {#if view === 'effects' && pages.length > 1}
        <Select label="Predictors" value={page} options={pages} onchange={(value) => (wantedPage = value)} />
      {:else if view === 'means' && factors.length}
        <Select
          label="Factor"
          options={optionsOf(factors)}
          value={factor ?? ''}
          onchange={(factorColumn) => send('changeInference', { factorColumn })}
        />
      {:else if view === 'interactions'}
        {@render twoColumns('interactionColumns', ['First', 'Second'], predictors, interactionColumns)}
      {:else if view === 'contour'}
        {@render twoColumns('contourColumns', ['Across', 'Up'], numbers, contourColumns)}
      {/if}
    {/if}
  {/snippet}
</Toolbar>
<Answer of={effects}>
  {#snippet children(blocks)}
    {#if blocks.length}<Blocks {blocks} />{:else if !effects.pending}
      <p class="muted">{VIEWS.find(({ value }) => value === view)?.needs}</p>
    {/if}
  {/snippet}
</Answer>
