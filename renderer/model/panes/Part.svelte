<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<!-- A further part of a pane, below a rule across the card. -->
<div class="stack">{@render children()}</div>

<style>
  div {
    margin: 0 -14px;
    padding: 12px 14px 0;
    border-top: 1px solid var(--border);
  }
  div:not(:has(:global(*))) {
    display: none;
  }
</style>
