<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import { Tooltip } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { FirstOpening } from './first-opening.svelte';

  /** Explains its children, or shows an icon when it has none. */
  const { text, children }: { text: string; children?: Snippet } = $props();
  const opening = new FirstOpening();
</script>

<Tooltip.Root onOpenChange={opening.note} disableCloseOnTriggerClick>
  <Tooltip.Trigger class="help" aria-label={children ? undefined : text}>
    {#if children}{@render children()}{:else}<Info size={14} />{/if}
  </Tooltip.Trigger>
  {#if opening.hasHappened}
    <Tooltip.Portal>
      <Tooltip.Content class="tooltip" role="tooltip" sideOffset={6} collisionPadding={8}>
        {text}
      </Tooltip.Content>
    </Tooltip.Portal>
  {/if}
</Tooltip.Root>

<style>
  :global {
    .help {
      border-radius: 3px;
      cursor: help;
      text-align: inherit;
      text-underline-offset: 3px;
    }
    .help:hover {
      text-decoration: underline dotted;
    }
    .help > .lucide {
      display: block;
      color: var(--text-muted);
    }
    .tooltip {
      z-index: 60;
      max-width: 300px;
      padding: 6px 9px;
      border-radius: var(--radius);
      background: var(--text);
      color: var(--surface);
      font-size: 12px;
    }
  }
</style>
