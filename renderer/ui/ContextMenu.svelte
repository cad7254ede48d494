<script lang="ts">
  import { ContextMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { MenuItem } from './controls';
  import MenuItems from './MenuItems.svelte';

  const { items, children }: { items: readonly MenuItem[]; children: Snippet } = $props();
</script>

<ContextMenu.Root>
  <ContextMenu.Trigger style="display: contents">{@render children()}</ContextMenu.Trigger>
  <ContextMenu.Portal>
    <ContextMenu.Content class="floating menu" collisionPadding={8} preventScroll={false}>
      <MenuItems {items} />
    </ContextMenu.Content>
  </ContextMenu.Portal>
</ContextMenu.Root>
