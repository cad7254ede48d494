<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import X from '@lucide/svelte/icons/x';
  import type { MenuItem } from '../ui/controls';
  import IconButton from '../ui/IconButton.svelte';
  import Menu from '../ui/Menu.svelte';
  import { dropTarget } from './builder';

  interface Props {
    label: string;
    /** Shown in place of the label, which is then its tooltip. */
    brief?: string;
    detail?: string;
    items: readonly MenuItem[];
    /** When variables are dropped on it. */
    ontake: (columns: string[]) => void;
    onremove?: () => void;
  }

  const { label, brief = label, detail, items, ontake, onremove }: Props = $props();
</script>

<span class="chip" {...dropTarget(ontake)}>
  <Menu {items}>
    {#snippet trigger(props)}
      <button {...props} class="face" title={label} aria-label={detail ? undefined : label}>
        <!-- Each variable of a product is shortened apart, so that none is lost from sight. -->
        {#each brief.split(' × ') as part, k (k)}
          {#if k}<span>×</span>{/if}<span class="truncate">{part}</span>
        {/each}
        {#if detail}<small class="truncate">{detail}</small>{/if}
        <ChevronDown size={12} />
      </button>
    {/snippet}
  </Menu>
  {#if onremove}<IconButton icon={X} label="Remove {label}" small onclick={onremove} />{/if}
</span>

<style>
  .chip {
    display: inline-flex;
    align-items: center;
    max-width: min(100%, 420px);
    height: var(--control-height);
    padding-right: 2px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .face {
    display: flex;
    align-items: center;
    gap: 4px;
    min-width: 0;
    height: 100%;
    padding: 0 2px 0 9px;
    border-radius: var(--radius);
    font-weight: 500;
  }
  .face:last-child {
    padding-right: 6px;
  }
  small {
    flex: none;
    max-width: 110px;
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 400;
  }
</style>
