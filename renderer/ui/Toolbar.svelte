<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** Names the group, for screen readers. */
    label?: string;
    children?: Snippet;
    /** Controls at the right. */
    end?: Snippet;
  }

  const { label, children, end }: Props = $props();
</script>

<div role={label ? 'group' : undefined} aria-label={label}>
  {@render children?.()}
  {#if end}<div class="end">{@render end()}</div>{/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    min-width: 0;
  }
  div > :global(:is(.field, .text-field, label):not(:last-child)) {
    margin-right: 8px;
  }
  .end {
    margin-left: auto;
  }
</style>
