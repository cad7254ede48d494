<script lang="ts">
  import SquareFunction from '@lucide/svelte/icons/square-function';
  import type { SheetOutline } from '../../core/views/data/outline';
  import NextStep from '../experiment/NextStep.svelte';
  import { session } from '../state/session.svelte';
  import { view } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import ContextMenu from '../ui/ContextMenu.svelte';
  import { optionsOf } from '../ui/controls';
  import EmptyState from '../ui/EmptyState.svelte';
  import Menu from '../ui/Menu.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import DataNotices from './DataNotices.svelte';
  import Dialogs from './dialogs/Dialogs.svelte';
  import ChartBuilder from './explore/ChartBuilder.svelte';
  import Describe from './explore/Describe.svelte';
  import Find from './Find.svelte';
  import Grid from './grid/Grid.svelte';
  import { cellItems, columnItems, editItems, fileItems, rowItems, spellingItems } from './menus';
  import Restrictions from './Restrictions.svelte';
  import { Sheet } from './sheet.svelte';

  const PANES = ['Table', 'Chart', 'Statistics', 'Cross-table', 'Correlations', 'Scatter plots'] as const;

  const { outline }: { outline: SheetOutline } = $props();
  const sheet = new Sheet(() => outline);
  const pane = $derived(PANES.find((name) => name === view.pane.Data) ?? 'Table');
  const columns = $derived(outline.columns.filter(({ isBlank }) => !isBlank));
  let bar: HTMLElement;
  let isHeaderMenu = $state(false);

  $effect(() => {
    const position = view.rowToShow;
    if (position === null) return;
    view.pane.Data = 'Table';
    view.rowToShow = null;
    void sheet.showRow(position).then((isShown) => {
      if (!isShown) session.banner = { tone: 'info', text: `Row ${position + 1} is hidden by a filter.` };
    });
  });

  /** Fields and dialogs keep their own clipboard and keys. */
  const isForGrid = (): boolean =>
    pane === 'Table' && !document.activeElement?.closest('input, textarea, [role="dialog"]');

  function oncopy(event: ClipboardEvent): void {
    if (!isForGrid() || getSelection()?.toString()) return;
    event.preventDefault();
    void sheet.copy({ cut: event.type === 'cut' });
  }

  function onpaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain');
    if (!isForGrid() || !text) return;
    event.preventDefault();
    void sheet.paste(text);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'g' || !isForGrid()) return;
    event.preventDefault();
    sheet.dialog = { type: 'go to' };
  }
</script>

<svelte:document {oncopy} oncut={oncopy} {onpaste} {onkeydown} />

<div class="screen">
  <div class="bar" bind:this={bar}>
    <Toolbar label="Data tools">
      <Segmented
        label="Show"
        value={pane}
        options={optionsOf(PANES)}
        onchange={(name) => (view.pane.Data = name)}
      />
      {#snippet end()}
        {#if pane === 'Table'}
          <Find {sheet} />
          <Menu label="Edit" items={[...editItems(sheet), 'separator', ...spellingItems()]} />
          <Menu label="Rows" items={rowItems(sheet)} />
          <Menu label="Column" items={columnItems(sheet)} />
          <Button
            icon={SquareFunction}
            disabled={!outline.columns.length}
            onclick={() => (sheet.dialog = { type: 'computed' })}
          >
            Compute
          </Button>
        {/if}
        <Menu label="Source" align="end" items={fileItems(sheet)} />
      {/snippet}
    </Toolbar>
    <Restrictions {sheet} />
    {#if pane === 'Table'}<NextStep /><DataNotices {sheet} />{/if}
  </div>

  {#if pane === 'Table'}
    <ContextMenu items={isHeaderMenu ? columnItems(sheet) : cellItems(sheet)}>
      <div
        class="grid"
        role="presentation"
        oncontextmenucapture={({ target }) =>
          (isHeaderMenu = Boolean((target as Element).closest('.header')))}
      >
        <Grid {sheet} onleave={() => bar.querySelector('input')?.focus()} />
        {#if !outline.columns.length}
          <p class="hint floating">Type in any cell, or paste a table from a spreadsheet.</p>
        {:else if outline.rowCount && !outline.shownCount}
          <p class="hint floating">No row passes the filters. Change or remove one above.</p>
        {/if}
      </div>
    </ContextMenu>
  {:else if !outline.columns.length}
    <div class="page">
      <EmptyState title="No data yet" text="Type or paste some in the table, or open a file." />
    </div>
  {:else if pane === 'Chart'}
    <ChartBuilder {columns} />
  {:else}
    <Describe {pane} {columns} />
  {/if}
</div>

<Dialogs {sheet} />

<style>
  .screen {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
  }
  .bar {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 8px 14px;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .grid {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 230px;
  }
  .hint {
    position: absolute;
    top: 45%;
    left: 50%;
    z-index: 1;
    padding: 12px 18px;
    pointer-events: none;
    translate: -50%;
  }
</style>
