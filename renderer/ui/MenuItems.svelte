<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { DropdownMenu } from 'bits-ui';
  import type { MenuAction, MenuItem } from './controls';
  import MenuItems from './MenuItems.svelte';

  const { items }: { items: readonly MenuItem[] } = $props();
  const hasChoices = $derived(items.some((item) => typeof item === 'object' && 'checked' in item));
</script>

{#snippet face(item: MenuAction)}
  {#if hasChoices}
    <span class="tick">
      {#if item.checked}<Check size={14} />{/if}
    </span>
  {/if}
  <span class={['label truncate', { danger: item.danger }]}>{item.label}</span>
  {#if item.hint}<span class="hint truncate" aria-hidden="true">{item.hint}</span>{/if}
{/snippet}

{#each items as item, position (position)}
  {#if item === 'separator'}
    <DropdownMenu.Separator class="menu-separator" />
  {:else if 'heading' in item}
    <div class="caption" role="presentation">{item.heading}</div>
  {:else if item.items}
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger class="menu-item" disabled={item.disabled} textValue={item.label}>
        {@render face(item)}
        <ChevronRight size={14} />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent class="floating menu" sideOffset={4} align="start" collisionPadding={8}>
          <MenuItems items={item.items} />
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  {:else}
    <DropdownMenu.Item disabled={item.disabled} textValue={item.label} onSelect={() => item.onSelect?.()}>
      {#snippet child({ props })}
        {const choice = $derived(
          item.checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': item.checked },
        )}
        <div {...props} {...choice} class="menu-item">{@render face(item)}</div>
      {/snippet}
    </DropdownMenu.Item>
  {/if}
{/each}

<style>
  :global(.menu) {
    min-width: 170px;
    max-width: min(440px, 90vw);
    max-height: var(--bits-floating-available-height, 80vh);
    padding: 4px;
    overflow-y: auto;
  }
  :global(.menu-item) {
    display: flex;
    align-items: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 8px;
    border-radius: 5px;
    outline: none;
    cursor: pointer;
    user-select: none;
  }
  :global(.menu-item:is([data-highlighted], [data-state='open'])) {
    background: var(--accent-soft);
  }
  :global(.menu-item[data-disabled]) {
    opacity: 0.45;
    cursor: default;
  }
  :global(.menu-separator) {
    height: 1px;
    margin: 4px -4px;
    background: var(--border);
  }
  .caption {
    padding: 6px 8px 2px;
    letter-spacing: 0;
    text-transform: none;
  }
  .tick {
    display: flex;
    flex: 0 0 14px;
    color: var(--accent);
  }
  .label {
    flex: 1 1 auto;
  }
  .danger {
    color: var(--error-text);
  }
  .hint {
    flex-shrink: 100;
    padding-left: 18px;
    color: var(--text-muted);
    font-size: 12px;
  }
</style>
