<!-- The title of a table, chart or equation, with its quiet menu. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';
  import { captionEditor } from './caption-editor';

  interface Props {
    title: string;
    /** Without items there is no menu. */
    items?: readonly MenuItem[];
    hideTitle?: boolean;
    /** Of a table that is split across the page: the caption that its parts share. */
    whole?: string;
  }

  const { title, items, hideTitle = false, whole = title }: Props = $props();
  const editor = captionEditor();
</script>

<div class="block-caption">
  {#if !hideTitle}<span class={['title', { editable: editor }]}>
      {#if editor}{@render editor(whole)}{:else}<span class="words">{title}</span>{/if}
    </span>{/if}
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
  .editable {
    display: flex;
    gap: 0.3em;
    align-items: baseline;
  }
  .options {
    --control-height: 24px;
    display: flex;
    margin-block: -3px;
  }
</style>
