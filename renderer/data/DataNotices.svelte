<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Notice from '../blocks/Notice.svelte';
  import { send } from '../state/session.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import type { Sheet } from './sheet.svelte';

  const { sheet }: { sheet: Sheet } = $props();
  const { notices } = $derived(sheet.outline);
  const warningsFirst = $derived(
    notices.toSorted((a, b) => Number(a.tone === 'info') - Number(b.tone === 'info')),
  );
</script>

{#if notices.length}
  <section aria-label="Notices about the data">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div tabindex={notices.length > 2 ? 0 : undefined}>
      {#each warningsFirst as notice, i (i)}<Notice {notice} />{/each}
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
