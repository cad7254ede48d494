<script lang="ts">
  import type { TableBlock } from '../../core/blocks/block';
  import { cellLine, pageRows } from '../../core/blocks/page-table';
  import { tableMenu } from './menus';
  import Caption from './Caption.svelte';
  import ColumnLabel from './ColumnLabel.svelte';

  const { table, digits, paper }: { table: TableBlock; digits: number; paper: boolean } = $props();
  const cells = $derived(pageRows(table, digits)[0]);
</script>

<div class="figures" role="group" aria-label={table.title}>
  <div class="row">
    <dl>
      {#each table.columns as column, j (j)}
        <div>
          <dt><ColumnLabel {column} {paper} /></dt>
          <dd>{cellLine(cells[j])}</dd>
        </div>
      {/each}
    </dl>
    {#if !paper}<Caption title={table.title} hideTitle items={tableMenu(table, digits)} />{/if}
  </div>
  {#if table.note}<p class="note">{table.note}</p>{/if}
</div>

<style>
  .figures {
    break-inside: avoid;
  }
  .row {
    display: flex;
    align-items: start;
  }
  dl {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0.6em 2.2em;
    margin: 0;
  }
  dl > div {
    display: flex;
    flex-direction: column-reverse;
    justify-content: start;
  }
  dt {
    color: var(--text-muted);
    font-size: 0.95em;
  }
  dd {
    margin: 0;
    font-size: 1.42em;
    font-weight: 650;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  @media screen and (width < 1200px) {
    dl {
      column-gap: 1.4em;
    }
  }
</style>
