<script lang="ts">
  import { capitalized, counted, rowsText } from '../../core/notice/phrases';
  import { send } from '../state/session.svelte';
  import { showRows, view } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';

  const isGridShown = $derived(view.tab === 'Data' && (view.pane.Data ?? 'Table') === 'Table');
  const rows = $derived(isGridShown ? [] : [...view.selectedRows].sort((a, b) => a - b));
  const clear = (): void => void (view.selectedRows = new Set());

  async function exclude(): Promise<void> {
    if (await send('excludeRows', { rows })) clear();
  }
</script>

{#if rows.length}
  <section class="floating" aria-label="Selected rows">
    <span role="status">
      {rows.length > 3 ? counted(rows.length, 'row') : capitalized(rowsText(rows))} selected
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
