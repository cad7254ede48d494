<script lang="ts">
  import { headRuns } from '../../core/blocks/apa';
  import type { TableColumn } from '../../core/blocks/block';
  import Help from '../ui/Help.svelte';
  import Runs from './Runs.svelte';

  const { column, paper, isApa }: { column: TableColumn; paper: boolean; isApa?: boolean } = $props();
</script>

{#if column.help && !paper}
  <Help text={column.help}><Runs runs={headRuns(column, isApa)} /></Help>
{:else if column.label}
  <Runs runs={headRuns(column, isApa)} />
{:else if !paper}
  <span class="visually-hidden">{column.key}</span>
{/if}
