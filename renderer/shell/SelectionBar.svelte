<script lang="ts">
  import { capitalized, rowsText } from '../../core/notice/phrases';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { showRows, view } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';

  const isGridShown = $derived(view.tab === 'Data' && (view.pane.Data ?? 'Table') === 'Table');
  const rows = $derived(isGridShown ? [] : [...view.selectedRows].sort((a, b) => a - b));
  const MOST_LISTED = 3;
  const named = live('namedRows', () => (rows.length && rows.length <= MOST_LISTED ? { rows } : null));
  const clear = (): void => void (view.selectedRows = new Set());

  async function exclude(): Promise<void> {
    if (await send('excludeRows', { rows })) clear();
  }
</script>

{#if rows.length}
  <section class="floating" aria-label="Selected rows">
    <span role="status">
      {capitalized(named.value ?? rowsText(rows, MOST_LISTED))} selected
    </span>
    <Button onclick={exclude}>Exclude</Button>
    <Button onclick={() => showRows(rows)}>Show in grid</Button>
    <Button variant="quiet" onclick={clear}>Clear</Button>
  </section>
{/if}

<style>
  section {
    position: fixed;
    z-index: 20;
    bottom: 40px;
    left: 50%;
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 6px 6px 6px 14px;
    translate: -50%;
  }
  span {
    margin-right: 8px;
    font-weight: 500;
  }
</style>
