<script lang="ts">
  import type { Notice } from '../../core/notice/notice';
  import { showRows } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { applyFix } from './fix';

  const { notice, paper = false }: { notice: Notice; paper?: boolean } = $props();
  const rows = $derived(notice.rows ?? []);
</script>

<div class="notice">
  <Callout tone={notice.tone}>
    <span>{notice.message}</span>
    {#if !paper}
      {#each notice.fixes ?? [] as fix, i (i)}
        <span>
          <Button variant="link" onclick={() => applyFix(fix)}>{fix.label}</Button>
        </span>
      {/each}
      {#if rows.length}
        <Button variant="link" onclick={() => showRows(rows)}>
          Show {rows.length === 1 ? 'row' : 'rows'}
        </Button>
      {/if}
    {/if}
  </Callout>
</div>

<style>
  .notice {
    break-inside: avoid;
  }
  span {
    margin-right: 0.6em;
  }
</style>
