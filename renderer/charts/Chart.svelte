<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import type { ChartBlock } from '../../core/blocks/block';
  import { drawLater } from '../blocks/drawing';
  import Knots from './Knots.svelte';
  import { PAGE_HEIGHT } from '../../core/report/paper';
  import { DARK, LIGHT } from './palette';
  import type { TwoWayScale } from './picking';
  import Pointer from './Pointer.svelte';
  import Toggles from './Toggles.svelte';

  let { chart, paper = false, tallest }: { chart: ChartBlock; paper?: boolean; tallest?: number } = $props();

  const isDark = new MediaQuery('prefers-color-scheme: dark');
  const name = $derived(`${chart.title}. Chart of ${chart.y.label} against ${chart.x.label}.`);
  let element: HTMLElement;
  let width = $state(0);
  let shown: { chart: ChartBlock; scale: TwoWayScale } | undefined = $state.raw();
  let erase: (() => void) | undefined;

  $effect(() => {
    const room = { width, tallest, pageHeight: paper ? PAGE_HEIGHT : undefined };
    const wanted = { chart, room, palette: isDark.current && !paper ? DARK : LIGHT };
    let isCurrent = width > 0;
    const target = element;
    drawLater(async () => {
      const { drawChart, eraseChart } = await import('./draw');
      if (!isCurrent) return;
      erase = () => eraseChart(target);
      shown = {
        chart: wanted.chart,
        scale: drawChart(target, wanted.chart, wanted.room, wanted.palette),
      };
    });
    return () => (isCurrent = false);
  });
  $effect(() => () => erase?.());
</script>

<div class={['chart', { waiting: !shown }]} bind:clientWidth={width}>
  <div bind:this={element} role="img" aria-label={name}></div>
  {#if shown?.chart.toggles && !paper}<Toggles
      {...shown}
      toggles={shown.chart.toggles}
    />{:else if shown && !paper}<Pointer {...shown} />{/if}
  {#if shown?.chart.knots && !paper}<Knots {...shown} knots={shown.chart.knots} />{/if}
</div>

<style>
  .chart {
    position: relative;
    contain: inline-size;
  }
  .waiting {
    min-height: 240px;
  }
  .chart :global(.chart-tip) {
    pointer-events: none;
    position: absolute;
    max-width: 48%;
    padding: 5px 8px;
    translate: 0 -50%;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--surface);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
