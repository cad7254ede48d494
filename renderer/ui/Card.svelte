<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title?: string;
    /** Names a card without a title, for screen readers. */
    label?: string;
    /** Controls at the right of the title. */
    actions?: Snippet;
    children: Snippet;
  }

  const { title, label, actions, children }: Props = $props();
</script>

<section class="stack" aria-label={title ?? label}>
  {#if title || actions}
    <div class="top">
      {#if title}<h2 class="caption">{title}</h2>{/if}
      {@render actions?.()}
    </div>
  {/if}
  {@render children()}
</section>

<style>
  section {
    padding: 12px 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 6px 12px;
  }
  h2 {
    flex: 1;
  }
</style>
