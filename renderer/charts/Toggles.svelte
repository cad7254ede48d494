<!-- Lies over a chart whose points or bars switch something on and off. One tab stop: arrow keys move between them. -->
<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import type { Toggle } from '../../core/blocks/chart';
  import { applyFix } from '../blocks/fix';
  import type { Scale } from './picking';

  const { chart, scale, toggles }: { chart: ChartBlock; scale: Scale; toggles: Toggle[] } = $props();
  const isRows = $derived(chart.y.categories !== undefined);
  const height = $derived(isRows ? Math.abs(scale.y(1) - scale.y(0)) : 14);
  let cursor = $state(0);
  let shown: number | undefined = $state();
  let width = $state(0);
  const buttons: HTMLElement[] = $state([]);

  function onkeydown(event: KeyboardEvent): void {
    const last = toggles.length - 1;
    const moves: Record<string, number> = {
      ArrowUp: cursor - 1,
      ArrowRight: cursor - 1,
      ArrowDown: cursor + 1,
      ArrowLeft: cursor + 1,
      Home: 0,
      End: last,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    buttons[Math.min(last, Math.max(0, moves[event.key]))].focus();
  }
</script>

<div
  class="toggles"
  role="toolbar"
  aria-orientation="vertical"
  aria-label="{chart.title}: keep or drop"
  bind:clientWidth={width}
>
  {#each toggles as toggle, k (k)}
    <button
      bind:this={buttons[k]}
      class={{ row: isRows }}
      aria-label={toggle.name}
      aria-pressed={toggle.isOn}
      tabindex={k === Math.min(cursor, toggles.length - 1) ? 0 : -1}
      style:left={isRows ? undefined : `${scale.x(toggle.x) - height / 2}px`}
      style:top="{scale.y(toggle.y) - height / 2}px"
      style:height="{height}px"
      {onkeydown}
      onclick={() => applyFix(toggle)}
      onfocus={() => (shown = cursor = k)}
      onblur={() => (shown = undefined)}
      onpointerenter={() => (shown = k)}
      onpointerleave={() => (shown = undefined)}
    ></button>
  {/each}
  {#if shown !== undefined && toggles[shown]}
    {const toggle = $derived(toggles[shown])}
    {const x = $derived(isRows ? width : scale.x(toggle.x))}
    <div
      class="chart-tip"
      role="tooltip"
      style:top="{scale.y(toggle.y)}px"
      style:left={x < 0.6 * width ? `${x + 12}px` : undefined}
      style:right={x < 0.6 * width ? undefined : `${width - x + 12}px`}
    >
      <div>{toggle.text}</div>
      <div>{toggle.label} it with a click or Space</div>
    </div>
  {/if}
</div>

<style>
  .toggles {
    position: absolute;
    inset: 0;
    overflow: hidden;
  }
  button {
    position: absolute;
    width: 14px;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    cursor: pointer;
  }
  button:hover {
    box-shadow: inset 0 0 0 1px var(--text);
  }
  .row {
    left: 2px;
    width: calc(100% - 4px);
    border-radius: var(--radius);
  }
  .row:hover {
    box-shadow: inset 0 0 0 1px var(--border-strong);
  }
</style>
