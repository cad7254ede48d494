<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `isTabStop` lets the keyboard scroll a list that has no controls. */
  const {
    label,
    isTabStop = false,
    children,
  }: { label: string; isTabStop?: boolean; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="list" tabindex={isTabStop ? 0 : undefined}>
  <table aria-label={label}>{@render children()}</table>
</div>

<style>
  .list {
    max-height: 30vh;
    margin-top: 4px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .list :global {
    table {
      width: 100%;
      table-layout: fixed;
      border-collapse: collapse;
    }
    th,
    td {
      padding: 5px 8px;
      text-align: left;
      vertical-align: top;
      overflow-wrap: anywhere;
    }
    thead th {
      position: sticky;
      top: 0;
      background: var(--surface-sunken);
      font-weight: 600;
    }
    tbody th {
      font-weight: 400;
    }
    tbody tr {
      border-top: 1px solid var(--border);
    }
    .row {
      width: 82px;
    }
    .choice {
      width: 140px;
    }
    .work {
      width: 280px;
    }
    .cell {
      display: inline-block;
      max-width: 220px;
      margin-right: 12px;
      vertical-align: top;
    }
    label {
      display: flex;
      align-items: start;
      gap: 6px;
    }
    input {
      flex: none;
      margin: 3px 0 0;
      accent-color: var(--accent);
    }
  }
</style>
