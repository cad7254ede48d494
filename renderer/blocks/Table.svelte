<script lang="ts">
  import { belowRuns, cellRuns, noteRuns } from '../../core/blocks/apa';
  import { noteOnPage, type TableBlock } from '../../core/blocks/block';
  import { pageRows } from '../../core/blocks/page-table';
  import { hasLongWord, isShort } from '../../core/blocks/paper-tables';
  import { applyFix } from './fix';
  import { tableMenu } from './menus';
  import { toggleRow, view } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import RowPager from '../ui/RowPager.svelte';
  import Caption from './Caption.svelte';
  import ColumnLabel from './ColumnLabel.svelte';
  import Runs from './Runs.svelte';

  interface Props {
    table: TableBlock & { isContinued?: boolean; scale?: number };
    /** What the menu copies and saves, of which `table` may be a part. */
    whole: TableBlock;
    digits: number;
    paper: boolean;
  }

  const { table, whole, digits, paper }: Props = $props();

  /** Only a page of a long table is drawn, so that it cannot stall the window. */
  const PAGE = 150;

  let wantedPage = $state(0);
  // Binding a width would lay the page out at once, for each table in turn.
  let room: DOMRectReadOnly | undefined = $state.raw();
  let box: DOMRectReadOnly | undefined = $state.raw();
  const scrolls = $derived(Math.round(box?.width ?? 0) > Math.round(room?.width ?? 0));
  const count = $derived(table.rows.length);
  const page = $derived(Math.max(0, Math.min(wantedPage, Math.ceil(count / PAGE) - 1)));
  const from = $derived(page * PAGE);
  const rows = $derived(pageRows(table, digits, from, paper ? count : from + PAGE));
  const highlighted = $derived(new Set(table.highlight));
  const actions = $derived(paper ? undefined : table.actions);
</script>

<div
  class={[
    'table',
    { paper, short: paper && isShort(rows, table), apa: table.isApa, continued: table.isContinued },
  ]}
>
  <Caption title={table.title} whole={whole.title} items={paper ? undefined : tableMenu(whole, digits)} />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroller" tabindex={scrolls ? 0 : undefined} bind:contentRect={room}>
    <table
      aria-label={table.title}
      style:--columns={table.columns.length}
      style:--scale={table.scale}
      bind:contentRect={box}
    >
      <thead>
        <tr>
          {#each table.columns as column, j (j)}
            <th
              scope="col"
              class={{
                text: column.format === 'text',
                centred: column.isCentred,
                breakable: hasLongWord(column.label),
              }}
            >
              <ColumnLabel {column} {paper} isApa={table.isApa} />
            </th>
          {/each}
          {#if actions}<th scope="col"><span class="visually-hidden">Action</span></th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, i (i)}
          {const dataRow = $derived(table.listsRows && !paper ? Number(table.rows[from + i].row) - 1 : -1)}
          {const selected = $derived(view.selectedRows.has(dataRow))}
          {const foot = $derived(from + i > 0 && from + i === table.footFrom)}
          <tr class={{ highlighted: highlighted.has(from + i), selected, foot }}>
            {#each row as cell, j (j)}
              <td
                class={{
                  text: table.columns[j].format === 'text',
                  long: cell.text.length > 24,
                  centred: table.columns[j].isCentred,
                  interval: table.columns[j].to,
                  absent: cell.text === 'n/a',
                }}
                style:--pad={cell.pad || undefined}
              >
                {#if dataRow >= 0 && !j}<Button
                    variant="link"
                    aria-pressed={selected}
                    onclick={() => toggleRow(dataRow)}
                  >
                    {cell.text}
                  </Button>{:else if table.isApa}<Runs
                    runs={cellRuns(cell.text, table, from + i, j)}
                  />{:else}{cell.text}{/if}{#if cell.below}<div class="below muted">
                    <Runs runs={belowRuns(cell.below, table.isApa)} />
                  </div>{/if}
              </td>
            {/each}
            {#if actions}
              {const action = $derived(actions[from + i])}
              <td class="action">
                <Button
                  variant="link"
                  aria-label={action.name}
                  aria-disabled={action.isDone}
                  onclick={() => action.isDone || applyFix(action)}
                >
                  {action.label}
                </Button>
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if count > PAGE && !paper}
    <RowPager {from} size={PAGE} {count} onchange={(row) => (wantedPage = row / PAGE)} />
  {/if}
  {#if noteOnPage(table)}<p class="note"><Runs runs={noteRuns(noteOnPage(table), table.isApa)} /></p>{/if}
</div>

<style>
  .table:not(.paper) .scroller {
    position: relative;
    overflow-x: auto;
  }
  /* A table of few columns stays narrow, so that the eye need not cross a gap. */
  table {
    min-width: min(100%, var(--columns) * 14em);
    border-spacing: 0;
    font-size: calc(var(--table-size, 1em) * var(--scale, 1));
  }
  th,
  td {
    padding: 0.22em calc(0.5em + var(--pad, 0) * 1ch) 0.3em 0.6em;
    text-align: right;
  }
  th {
    border-bottom: 1px solid var(--border-strong);
    color: var(--text-muted);
    font-weight: 400;
    vertical-align: bottom;
  }
  td {
    vertical-align: top;
    white-space: nowrap;
  }
  .text {
    text-align: left;
  }
  :not(.text) + .text {
    padding-left: 1.6em;
  }
  /* Tabular figures would widen the hyphens. */
  th,
  td.text {
    font-variant-numeric: normal;
  }
  td.long {
    min-width: 12em;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  /* Where the table would not fit otherwise. */
  @media (width < 1200px) {
    .table:not(.paper) {
      --table-size: 12px;
    }
    .table:not(.paper) .interval {
      min-width: 7.5em;
      white-space: normal;
    }
  }
  .action {
    position: sticky;
    right: 0;
    width: 4.5em;
    background: inherit;
    color: var(--accent-text);
  }
  .action :global([aria-disabled='true']) {
    color: var(--text-muted);
    pointer-events: none;
  }
  .centred {
    padding-inline: 0.6em;
    text-align: center;
    white-space: pre-line;
  }
  .below {
    white-space: pre;
  }
  .foot > td {
    border-top: 1px solid var(--border-strong);
  }
  .absent {
    color: var(--text-muted);
  }
  tr > :first-child {
    padding-left: 0;
  }
  .table:not(.paper) tr > :first-child {
    position: sticky;
    left: 0;
    background: inherit;
  }
  .table:not(.paper) tr {
    background: var(--surface);
  }
  .table:not(.paper) tbody tr:hover {
    background: var(--surface-sunken);
  }
  .table:not(.paper) tbody tr.selected {
    background: var(--accent-soft);
  }
  .table tbody tr.highlighted {
    background: var(--accent-soft);
    font-weight: 600;
  }
  .table:has(.highlighted) tr > :first-child {
    padding-left: 0.5em;
  }
  .paper table {
    border-block: 0.75pt solid var(--text);
  }
  .paper th {
    color: var(--text);
    font-weight: 550;
  }
  .apa table {
    border-block: 0.75pt solid var(--text);
  }
  .apa th,
  .apa .foot > td {
    border-color: var(--text);
  }
  .table.apa :is(th, .below, .note) {
    color: var(--text);
    font-weight: 400;
  }
  .table.apa tbody tr.highlighted {
    background: none;
  }
  .paper .breakable {
    min-width: 7em;
    overflow-wrap: anywhere;
  }
  .short,
  tr {
    break-inside: avoid;
  }
  tbody tr:nth-child(-n + 2):not(:last-child),
  tbody tr:nth-last-child(2) {
    break-after: avoid;
  }
  .note {
    break-before: avoid;
  }
</style>
