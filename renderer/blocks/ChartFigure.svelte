<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import { chartMenu } from './menus';
  import Chart from '../charts/Chart.svelte';
  import Caption from './Caption.svelte';
  import NumbersField from './NumbersField.svelte';

  const { chart, paper, tallest }: { chart: ChartBlock; paper: boolean; tallest?: number } = $props();
</script>

<figure aria-label={chart.title}>
  <Caption title={chart.title} items={paper ? undefined : chartMenu(chart)} />
  <Chart {chart} {paper} {tallest} />
  {#if chart.knots && !paper}<NumbersField control={{ ...chart.knots, style: 'numbers' }} />{/if}
  {#if chart.note}<p class="note">{chart.note}</p>{/if}
</figure>

<style>
  figure {
    min-width: 0;
    margin: 0;
  }
</style>
