<!-- A chart, as a grid if it has panels. -->
<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import Chart from './Chart.svelte';
  import { panelsOf } from './panels';

  const { chart, paper, tallest }: { chart: ChartBlock; paper: boolean; tallest?: number } = $props();

  let width = $state(0);
  const grid = $derived(chart.panels && panelsOf(chart, width || Infinity));
</script>

{#if grid}
  <div
    bind:clientWidth={width}
    style:grid-template-columns="repeat({grid.columns}, minmax(0, 1fr))"
    style:max-width={chart.look?.width && `${chart.look.width}px`}
  >
    {#each grid.panels as panel, k (k)}<Chart chart={panel} {paper} {tallest} />{/each}
  </div>
{:else}
  <Chart {chart} {paper} {tallest} />
{/if}

<style>
  div {
    display: grid;
  }
</style>
