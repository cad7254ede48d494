<script lang="ts">
  import { counted, countText } from '../../core/notice/phrases';
  import type { QueryResult } from '../../core/views/queries';
  import { session, typing } from '../state/session.svelte';

  const { overview }: { overview?: QueryResult<'overview'> } = $props();
</script>

<footer data-waiting={session.commandsPending + session.queriesPending.size > 0 || undefined}>
  {#if overview}
    {const { rowCount, columnCount, rowsInUse } = $derived(overview)}
    <span>{counted(rowCount, 'row')}</span>
    <span>{counted(columnCount, 'column')}</span>
    {#if rowCount}<span>{rowsInUse === rowCount ? 'all rows' : countText(rowsInUse)} in use</span>{/if}
  {/if}
  <p>
    {#if session.commandsPending}<em>Working…</em>{/if}
    {session.state.unsaved || typing.hasUnenteredText ? 'Unsaved changes' : 'No unsaved changes'}
  </p>
</footer>

<style>
  footer {
    display: flex;
    flex: 0 0 26px;
    align-items: center;
    padding: 0 16px;
    border-top: 1px solid var(--border);
    background: var(--surface);
    color: var(--text-muted);
    font-size: 12px;
    white-space: nowrap;
  }
  span + span::before {
    margin: 0 7px;
    content: '·';
  }
  /* It waits a moment, so that a quick change does not flicker. */
  em {
    margin-right: 12px;
    color: var(--accent-text);
    font-style: normal;
    animation: appear 100ms 200ms backwards;
  }
  p {
    margin-left: auto;
  }
</style>
