<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import { editedChart, editsFor } from '../../core/blocks/chart-edits';
  import { remarksText } from '../../core/blocks/remarks';
  import ChartEditor from '../charts/ChartEditor.svelte';
  import { session } from '../state/session.svelte';
  import { chartMenu } from './menus';
  import Panels from '../charts/Panels.svelte';
  import Caption from './Caption.svelte';
  import NumbersField from './NumbersField.svelte';

  const { chart: plain, paper, tallest }: { chart: ChartBlock; paper: boolean; tallest?: number } = $props();

  const kept = $derived(session.state.chartEdits ?? []);
  /** As text, so that a change elsewhere in the project does not redraw the chart. */
  const edits = $derived(JSON.stringify(editsFor(plain, kept) ?? null));
  const chart = $derived(editedChart(plain, JSON.parse(edits) ?? undefined));
  const note = $derived(remarksText(chart.note));
  let editing: ChartBlock | undefined = $state.raw();
</script>

<figure aria-label={chart.title} class={{ sized: chart.look?.width }}>
  <Caption title={chart.title} items={paper ? undefined : chartMenu(chart, () => (editing = plain))} />
  <Panels {chart} {paper} {tallest} />
  {#if chart.knots && !chart.knots.isSetting && !paper}<NumbersField
      control={{ ...chart.knots, style: 'numbers' }}
    />{/if}
  {#if note}<p class="note">{note}</p>{/if}
</figure>
{#if editing?.address}<ChartEditor
    chart={editing}
    address={editing.address}
    onclose={() => (editing = undefined)}
  />{/if}

<style>
  figure {
    min-width: 0;
    margin: 0;
  }
  .sized {
    grid-column: 1 / -1;
  }
</style>
