<!-- Edits one chart, with a preview. Nothing changes until Apply, which is one undo step. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Address } from '../../core/blocks/address';
  import type { ChartBlock } from '../../core/blocks/block';
  import { isInterval } from '../../core/blocks/chart';
  import {
    canHidePoints,
    type ChartEdits,
    editedChart,
    editsFor,
    FONT_SIZES,
    LONGEST_TITLE,
    noEdits,
    ownTitle,
    PIXELS_PER,
    rangeProblem,
    SIDES,
    sizeProblem,
  } from '../../core/blocks/chart-edits';
  import { session, trySend } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import TextField from '../ui/TextField.svelte';
  import Panels from './Panels.svelte';

  /** `chart` is without its edits. */
  const { chart, address, onclose }: { chart: ChartBlock; address: Address; onclose: () => void } = $props();

  const AXES = { x: 'Horizontal axis', y: 'Vertical axis' };
  const UNITS = [
    { value: 'cm', label: 'cm' },
    { value: 'in', label: 'inches' },
  ] as const;

  let edits = $state(
    untrack(() => structuredClone(editsFor(chart, session.state.chartEdits ?? []) ?? noEdits())),
  );
  let resets = $state(0);
  let refusal: string | undefined = $state();
  const draft = $derived($state.snapshot(edits));
  const problem = $derived(rangeProblem(chart, draft) ?? sizeProblem(draft, chart));
  const preview = $derived(
    editedChart(chart, sizeProblem(draft) ? { ...draft, width: undefined, height: undefined } : draft),
  );
  const automaticTitle = $derived(
    (edits.hidesBands && (chart.captioned?.ownBareTitle ?? chart.bareTitle)) || ownTitle(chart),
  );

  const unlessAutomatic = (text: string, automatic: string): string | undefined =>
    text.trim() === automatic ? undefined : text.trim();

  function changeUnit(unit: ChartEdits['unit']): void {
    const converted = (length?: number): number | undefined =>
      length && Number(((length * PIXELS_PER[edits.unit]) / PIXELS_PER[unit]).toFixed(2));
    edits = { ...edits, unit, width: converted(edits.width), height: converted(edits.height) };
  }

  function reset(): void {
    edits = noEdits();
    resets++;
  }

  async function apply(): Promise<void> {
    if (problem) return;
    const was = { title: ownTitle(chart), x: chart.x.label, y: chart.y.label };
    refusal = (await trySend('editChart', { address, edits: draft, was }))?.message;
    if (!refusal) onclose();
  }
</script>

{#snippet number(label: string, value: number | undefined, set: (value?: number) => void, more: object = {})}
  <NumberField {label} {value} placeholder="Auto" width="64px" onchange={set} onclear={set} {...more} />
{/snippet}

<Dialog
  title="Edit chart"
  verb="Apply"
  width="980px"
  {onclose}
  onsubmit={apply}
  oninput={() => (refusal = undefined)}
>
  <div class="editor">
    <div class="stack">
      {#key resets}
        <TextField
          label="Title"
          maxlength={LONGEST_TITLE}
          placeholder="None on a picture"
          value={edits.title ?? automaticTitle}
          onchange={(text) => (edits.title = unlessAutomatic(text, automaticTitle))}
        />
        {#each SIDES as side (side)}
          {const axis = $derived(chart[side])}
          {const ends = $derived({ isDate: axis.dates, width: '108px' })}
          <fieldset>
            <legend>{AXES[side]}</legend>
            <TextField
              label="Title"
              maxlength={LONGEST_TITLE}
              placeholder="None"
              value={edits[side].title ?? axis.label}
              onchange={(text) => (edits[side].title = unlessAutomatic(text, axis.label))}
            />
            {#if !axis.categories}
              {@render number('From', edits[side].min, (value) => (edits[side].min = value), ends)}
              {@render number('To', edits[side].max, (value) => (edits[side].max = value), ends)}
            {/if}
          </fieldset>
        {/each}
        <fieldset>
          <legend>Size</legend>
          {@render number('Width', edits.width, (value) => (edits.width = value))}
          {@render number('Height', edits.height, (value) => (edits.height = value))}
          <Segmented label="Unit" value={edits.unit} options={UNITS} onchange={changeUnit} />
          {@render number('Font size, in points', edits.fontSize, (value) => (edits.fontSize = value), {
            min: FONT_SIZES.min,
            max: FONT_SIZES.max,
          })}
        </fieldset>
      {/key}
      <fieldset>
        <legend>Look</legend>
        <Checkbox label="Greyscale" bind:checked={edits.isGrey} />
        {#if canHidePoints(chart)}
          <Checkbox
            label="Points"
            checked={!edits.hidesPoints}
            onchange={(isOn) => void (edits.hidesPoints = !isOn)}
          />
        {/if}
        {#if chart.marks.some(isInterval)}
          <Checkbox
            label="Bands and error bars"
            checked={!edits.hidesBands}
            onchange={(isOn) => void (edits.hidesBands = !isOn)}
          />
        {/if}
      </fieldset>
      <div><Button onclick={reset}>Reset</Button></div>
    </div>
    <div class="stack">
      {#if problem ?? refusal}<Callout tone="error">{problem ?? refusal}</Callout>{/if}
      <div class="preview">
        {#if edits.title !== ''}<strong>{preview.title}</strong>{/if}
        <Panels chart={preview} paper />
        {#if chart.held}<small>{chart.held}</small>{/if}
      </div>
    </div>
  </div>
</Dialog>

<style>
  .editor {
    display: grid;
    grid-template-columns: 360px minmax(0, 1fr);
    gap: 24px;
  }
  .editor :global(.field > label) {
    min-width: 36px;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 8px 12px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 6px;
    font-weight: 600;
  }
  /* On white in either theme, as it will be printed. */
  .preview {
    display: grid;
    gap: 4px;
    padding: 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: #fff;
    color: #22262d;
    overflow-wrap: anywhere;
  }
</style>
