<script lang="ts">
  import { countText } from '../../../core/notice/phrases';
  import type { Slot } from '../../../core/project/explore/settings';
  import { MOST_CORRELATED, MOST_PLOTTED } from '../../../core/report/sections/data/limits';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import { Ahead } from '../../state/ahead.svelte';
  import { live } from '../../state/live.svelte';
  import { send } from '../../state/session.svelte';
  import Answer from '../../ui/Answer.svelte';
  import Card from '../../ui/Card.svelte';
  import CheckList from '../../ui/CheckList.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Popover from '../../ui/Popover.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import ColumnSelect from './ColumnSelect.svelte';
  import ViewBlocks from './ViewBlocks.svelte';

  type Pane = 'Statistics' | 'Cross-table' | 'Correlations' | 'Scatter plots';
  type Listing = 'exploreStatistics' | 'exploreCorrelations' | 'exploreScatterPlots';

  const { pane, columns }: { pane: Pane; columns: ColumnOutline[] } = $props();
  const views = live('exploreTables', () => ({}));
  const numeric = $derived(
    columns.filter(({ kind }) => kind === 'numeric' || (kind === 'date' && pane !== 'Statistics')),
  );
  const ticked = new Ahead<Partial<Record<Listing, Slot[]>>>(views, () => ({}));

  function tick(command: Listing, names: string[]): void {
    const slots = names.map((column) => ({ column }));
    void send(command, { columns: slots });
    ticked.value = { ...ticked.value, [command]: slots };
  }
</script>

{#snippet list(answered: Slot[], most: number, command: Listing)}
  {const chosen = $derived(ticked.value[command] ?? answered)}
  <Popover label="Columns: {chosen.length} of {countText(numeric.length)}">
    <CheckList
      label="Columns"
      items={numeric}
      chosen={chosen.map(({ column }) => column)}
      {most}
      onchange={(names) => tick(command, names)}
    />
  </Popover>
{/snippet}

{#snippet tooFew()}
  <EmptyState
    title="Two numeric columns are needed"
    text="Choose them under Columns, or change a column’s kind in the table."
  />
{/snippet}

<div class="page">
  <Answer of={views}>
    {#snippet children({ statistics, crossTable, correlations, scatterPlots })}
      {#if pane === 'Statistics'}
        <Card label="Descriptive statistics">
          <Toolbar>
            <ColumnSelect
              label="Group by"
              {columns}
              chosen={statistics.by}
              onchange={(by) => send('exploreStatistics', { by })}
            />
            {#if statistics.by || statistics.within}
              <ColumnSelect
                label="And by"
                {columns}
                chosen={statistics.within}
                onchange={(within) => send('exploreStatistics', { within })}
              />
              {@render list(statistics.columns, MOST_CORRELATED, 'exploreStatistics')}
            {/if}
          </Toolbar>
          <ViewBlocks view={statistics} />
        </Card>
      {:else if pane === 'Cross-table'}
        <Card label="Cross-table">
          <Toolbar>
            <ColumnSelect
              label="Rows"
              {columns}
              chosen={crossTable.down}
              onchange={(down) => send('exploreCrossTable', { down })}
            />
            <ColumnSelect
              label="Columns"
              {columns}
              chosen={crossTable.across}
              onchange={(across) => send('exploreCrossTable', { across })}
            />
            <Segmented
              label="Cells"
              value={crossTable.cells}
              options={[
                { value: 'counts', label: 'Counts' },
                { value: 'row', label: 'Row %' },
                { value: 'column', label: 'Column %' },
              ] as const}
              onchange={(cells) => send('exploreCrossTable', { cells })}
            />
          </Toolbar>
          {#if crossTable.down && crossTable.across}
            <ViewBlocks view={crossTable} />
          {:else}
            <EmptyState
              title="Choose two columns to cross"
              text="The table counts the rows at each pair of levels, and tests whether the two are related."
            />
          {/if}
        </Card>
      {:else if pane === 'Correlations'}
        <Card label="How the columns move together">
          <Toolbar>
            {@render list(correlations.columns, MOST_CORRELATED, 'exploreCorrelations')}
            <Segmented
              label="Method"
              value={correlations.method}
              options={[
                { value: 'pearson', label: 'Pearson' },
                { value: 'spearman', label: 'Spearman' },
              ] as const}
              onchange={(method) => send('exploreCorrelations', { method })}
            />
          </Toolbar>
          {#if correlations.columns.length < 2}{@render tooFew()}{:else}<ViewBlocks
              view={correlations}
            />{/if}
        </Card>
      {:else}
        <Card label="Scatter-plot matrix">
          <Toolbar>{@render list(scatterPlots.columns, MOST_PLOTTED, 'exploreScatterPlots')}</Toolbar>
          {#if scatterPlots.columns.length < 2}
            {@render tooFew()}
          {:else}
            <div class="matrix" style:--across={scatterPlots.columns.length - 1}>
              <ViewBlocks view={scatterPlots} />
            </div>
          {/if}
        </Card>
      {/if}
    {/snippet}
  </Answer>
</div>

<style>
  .matrix :global(.charts.third) {
    grid-template-columns: repeat(var(--across), minmax(210px, 1fr));
    overflow-x: auto;
  }
  /* Row k of the triangle has k charts, so these start the rows. */
  .matrix
    :global(
      .charts
        > :is(:nth-child(2), :nth-child(4), :nth-child(7), :nth-child(11), :nth-child(16), :nth-child(22))
    ) {
    grid-column-start: 1;
  }
</style>
