<script lang="ts">
  import { countText } from '../../core/notice/phrases';
  import { MOST_CORRELATED, MOST_PLOTTED } from '../../core/report/sections/data/limits';
  import type { ColumnOutline } from '../../core/views/data/outline';
  import Blocks from '../blocks/Blocks.svelte';
  import QueryBlocks from '../blocks/QueryBlocks.svelte';
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';
  import Card from '../ui/Card.svelte';
  import CheckList from '../ui/CheckList.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Popover from '../ui/Popover.svelte';

  type Pane = 'Statistics' | 'Correlations' | 'Scatter plots';
  const { pane, columns }: { pane: Pane; columns: ColumnOutline[] } = $props();

  const numeric = $derived(
    columns.filter(({ kind, isBlank }) => kind !== 'categorical' && !isBlank).map(({ name }) => name),
  );
  const most = $derived(pane === 'Correlations' ? MOST_CORRELATED : MOST_PLOTTED);
  const picked: Partial<Record<Pane, string[]>> = $state({});
  const chosen = $derived(
    picked[pane]?.filter((name) => numeric.includes(name)) ??
      numeric.slice(0, pane === 'Correlations' ? 10 : 4),
  );

  const matrix = live('scatterMatrix', () =>
    pane === 'Scatter plots' && chosen.length > 1 ? { columns: chosen } : null,
  );
</script>

<div class="page">
  {#if !columns.length}
    <EmptyState title="No data yet" text="Type or paste some in the table, or open a file." />
  {:else if pane === 'Statistics'}
    <Card label="Descriptive statistics">
      <QueryBlocks name="descriptives" args={{}} />
    </Card>
  {:else}
    <Card title={pane === 'Correlations' ? 'How the columns move together' : 'Scatter-plot matrix'}>
      {#snippet actions()}
        <Popover label="Columns: {chosen.length} of {countText(numeric.length)}" align="end">
          <CheckList
            label="Columns"
            items={numeric.map((name) => ({ name }))}
            {chosen}
            {most}
            onchange={(names) => (picked[pane] = names)}
          />
        </Popover>
      {/snippet}
      {#if chosen.length < 2}
        <EmptyState
          title="Two numeric columns are needed"
          text="Choose them under Columns, or change a column’s kind in the table."
        />
      {:else if pane === 'Correlations'}
        <QueryBlocks name="correlations" args={{ columns: chosen }} />
      {:else}
        <Answer of={matrix}>
          {#snippet children({ charts, note })}
            <div class="matrix" style:grid-template-columns="repeat({charts.length}, minmax(210px, 1fr))">
              {#each charts as row, i (i)}
                {#each row as chart, j (j)}
                  <div style:grid-area="{i + 1} / {j + 1}"><Blocks blocks={[chart]} /></div>
                {/each}
              {/each}
            </div>
            {#if note}<p class="muted">{note}</p>{/if}
          {/snippet}
        </Answer>
      {/if}
    </Card>
  {/if}
</div>

<style>
  .matrix {
    display: grid;
    gap: 8px 16px;
    overflow-x: auto;
  }
</style>
