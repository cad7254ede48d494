<script lang="ts">
  import type { TableColumn } from '../../core/blocks/block';
  import Help from '../ui/Help.svelte';

  const { column, paper }: { column: TableColumn; paper: boolean } = $props();
</script>

{#if column.help && !paper}
  <Help text={column.help}>{column.label}</Help>
{:else if column.label}
  {column.label}
{:else if !paper}
  <span class="visually-hidden">{column.key}</span>
{/if}
