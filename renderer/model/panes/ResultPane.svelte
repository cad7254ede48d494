<!-- Any pane of any kind of model: a choice of views, their controls, and their results. -->
<script lang="ts" module>
  /** By pane, kept while it is closed. */
  const chosenViews: Record<string, string> = $state({});
</script>

<script lang="ts">
  import type { Pane } from '../../../core/views/results';
  import LinesEditor from '../../blocks/LinesEditor.svelte';
  import NumbersField from '../../blocks/NumbersField.svelte';
  import Result from '../../blocks/Result.svelte';
  import ResultControl from '../../blocks/ResultControl.svelte';
  import ResultSlider from '../../blocks/ResultSlider.svelte';
  import { live } from '../../state/live.svelte';
  import { optionsOf } from '../../ui/controls';
  import PageChooser from '../../ui/PageChooser.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import Part from './Part.svelte';

  const { pane }: { pane: Pane } = $props();
  const views = $derived([...new Set(pane.results.flatMap(({ view }) => view ?? []))]);
  const view = $derived(views.find((name) => name === chosenViews[pane.name]) ?? views[0]);
  const shown = $derived([
    ...pane.results.filter((result) => !result.view),
    ...pane.results.filter((result) => view && result.view === view),
  ]);
  const asked = live('resultControls', () => ({ ids: shown.map(({ id }) => id) }));
  const controls = $derived(asked.value?.controls ?? []);
  let from = $state(0);

  function choose(name: string): void {
    chosenViews[pane.name] = name;
    from = 0;
  }
</script>

{#snippet drawControls()}
  {#each controls as control (control.label)}
    {#if control.style === 'numbers'}
      <NumbersField {control} />
    {:else if control.style === 'slider'}
      <ResultSlider slider={control} />
    {:else if control.style !== 'lines'}
      <ResultControl {control} />
    {/if}
  {/each}
{/snippet}

{#if views.length > 1}
  <Toolbar end={drawControls}>
    <Segmented label="View" value={view} options={optionsOf(views)} onchange={choose} />
  </Toolbar>
{:else if controls.length}
  <Toolbar>{@render drawControls()}</Toolbar>
{/if}
{#each controls.filter((control) => control.style === 'lines') as control (JSON.stringify(control.args))}
  <LinesEditor {control} />
{/each}
{#if asked.value?.pages}<PageChooser {...asked.value.pages} bind:from />{/if}
{#each shown as { id, hasMore }, k (id)}
  {#if k && !view}
    <Part><Result {id} {from} {hasMore} /></Part>
  {:else}
    <Result {id} {from} {hasMore} />
  {/if}
{/each}
