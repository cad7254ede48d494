<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import type { Position } from '../../core/project/prediction/settings';
  import type { Control } from '../../core/views/predict';
  import { trySend } from '../state/session.svelte';
  import { optionsOf } from '../ui/controls';
  import ChartFigure from '../blocks/ChartFigure.svelte';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';

  interface Props {
    /** One for each response. */
    charts: ChartBlock[];
    control: Control;
    /** The slider's value while it is ahead of the answer. */
    held?: number;
    onhold: (position: Position) => void;
    onrelease: (position: Position) => void;
  }

  const { charts, control, held, onhold, onrelease }: Props = $props();
  const column = $derived(control.name);
  /** Stops count in whole steps, so that values are round. The two ends are the data's own. */
  const slider = $derived(control.kind === 'number' ? control : { min: 0, max: 0, step: 1, value: 0 });
  const written = $derived(control.text);
  let text = $derived(written);
  /** It goes when another value takes the refused text's place. */
  let error: string | undefined = $derived(void written);

  function positionOf({ valueAsNumber }: HTMLInputElement): Position {
    const value = Number((valueAsNumber * slider.step).toPrecision(15));
    error = undefined;
    return { column, value: Math.min(slider.max, Math.max(slider.min, value)) };
  }

  function stopOf(value: number): number {
    const round = value <= slider.min ? Math.floor : value >= slider.max ? Math.ceil : Math.round;
    return round(Number((value / slider.step).toPrecision(15)));
  }

  async function type(typed: string): Promise<void> {
    error = (await trySend('typeProfilerValue', { column, text: typed }))?.message;
  }
</script>

<div class="panel">
  <div>
    {#each charts as chart, k (k)}<ChartFigure
        {chart}
        paper={false}
        tallest={charts.length > 1 ? 190 : undefined}
      />{/each}
  </div>
  <div class="controls">
    {#if control.kind === 'factor'}
      <Select
        label="{column} setting"
        hideLabel
        value={control.text}
        options={optionsOf(control.levels)}
        onchange={(level) => onrelease({ column, level })}
      />
    {:else}
      <input
        type="range"
        aria-label="{column} slider"
        aria-valuetext={control.text}
        min={stopOf(control.min)}
        max={stopOf(control.max)}
        value={stopOf(held ?? control.value)}
        oninput={(event) => onhold(positionOf(event.currentTarget))}
        onchange={(event) => onrelease(positionOf(event.currentTarget))}
      />
      <TextField
        label="{column} setting"
        hideLabel
        width="calc({Math.max(6, written.length)}ch + 24px)"
        {error}
        bind:value={text}
        onchange={type}
      />
    {/if}
  </div>
</div>

<style>
  .panel {
    display: grid;
    grid-template: 1fr auto / minmax(0, 1fr);
    min-width: 0;
    max-width: 520px;
  }
  .controls {
    display: flex;
    align-items: start;
    justify-content: center;
    gap: 8px;
    margin-top: 4px;
  }
  .controls :global(:is(.field, select)) {
    min-width: 0;
    max-width: 100%;
  }
  input {
    flex: 1;
    min-width: 0;
    height: var(--control-height);
    margin: 0;
    accent-color: var(--accent);
  }
</style>
