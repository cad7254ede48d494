<!-- The title of a table, chart or equation, with its quiet menu. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';

  interface Props {
    title: string;
    /** Without items there is no menu. */
    items?: readonly MenuItem[];
    hideTitle?: boolean;
  }

  const { title, items, hideTitle = false }: Props = $props();
</script>

<div class="block-caption">
  {#if !hideTitle}<span class="title">{title}</span>{/if}
  {#if items}
    <span class="options"><Menu {items} icon={Ellipsis} label="Copy or save: {title}" align="end" /></span>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: start;
    gap: 8px;
    color: var(--text-muted);
    break-after: avoid;
    break-inside: avoid;
  }
  .title {
    flex: 1;
    padding-bottom: 0.3em;
    font-size: 0.95em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .options {
    --control-height: 24px;
    display: flex;
    margin-block: -3px;
  }
</style>
