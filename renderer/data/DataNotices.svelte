<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { type ImportSettings, mergeSettings, REREAD } from '../../core/import/settings';
  import type { Fix } from '../../core/notice/notice';
  import Notice from '../blocks/Notice.svelte';
  import { act, send } from '../state/session.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import type { Sheet } from './sheet.svelte';

  const { sheet }: { sheet: Sheet } = $props();
  const { notices, source } = $derived(sheet.outline);
  const warningsFirst = $derived(
    notices.toSorted((a, b) => Number(a.tone === 'info') - Number(b.tone === 'info')),
  );

  function reread({ command, args }: Fix): boolean {
    if (command === REREAD)
      void act('reloadData', { settings: mergeSettings(source?.settings ?? {}, args as ImportSettings) });
    return command === REREAD;
  }
</script>

{#if notices.length}
  <section aria-label="Notices about the data">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div tabindex={notices.length > 2 ? 0 : undefined}>
      {#each warningsFirst as notice, i (i)}<Notice {notice} intercept={reread} />{/each}
    </div>
    <IconButton icon={X} label="Dismiss the notices" onclick={() => send('dismissDataNotices', {})} />
  </section>
{/if}

<style>
  section {
    display: flex;
    align-items: start;
    gap: 4px;
  }
  div {
    display: grid;
    flex: 1;
    gap: 4px;
    max-height: 24vh;
    overflow: auto;
  }
</style>
