<script lang="ts">
  import { ContextMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { MenuItem } from './controls';
  import { FirstOpening } from './first-opening.svelte';
  import MenuItems from './MenuItems.svelte';

  const { items, children }: { items: readonly MenuItem[]; children: Snippet } = $props();
  const opening = new FirstOpening();
</script>

<ContextMenu.Root onOpenChange={opening.note}>
  <ContextMenu.Trigger style="display: contents">{@render children()}</ContextMenu.Trigger>
  {#if opening.hasHappened}
    <ContextMenu.Portal>
      <ContextMenu.Content class="floating menu" collisionPadding={8} preventScroll={false}>
        <MenuItems {items} />
      </ContextMenu.Content>
    </ContextMenu.Portal>
  {/if}
</ContextMenu.Root>
