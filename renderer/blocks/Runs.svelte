<script lang="ts">
  import type { Run } from '../../core/blocks/apa';

  const { runs }: { runs: readonly Run[] } = $props();
</script>

{#each runs as { text, isItalic }, k (k)}{#if isItalic}<i>{text}</i>{:else}{text}{/if}{/each}
