<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Notice } from '../../core/notice/notice';

  const { tone = 'warning', children }: { tone?: Notice['tone']; children: Snippet } = $props();
</script>

<div class={tone} role={tone === 'error' ? 'alert' : 'note'}>{@render children()}</div>

<style>
  div {
    padding: 8px 11px;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .info {
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .warning {
    background: var(--warning-surface);
    color: var(--warning-text);
  }
  .error {
    background: var(--error-surface);
    color: var(--error-text);
  }
  .good {
    background: var(--good-surface);
    color: var(--good-text);
  }
</style>
