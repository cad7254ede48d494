<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    label: string;

    align?: 'start' | 'end';
    width?: string;

    children: Snippet;
  }

  const { label, align = 'start', width = '300px', children }: Props = $props();
</script>

<Popover.Root>
  <Popover.Trigger>
    {#snippet child({ props })}
      <Button {...props}>{label}<ChevronDown size={13} /></Button>
    {/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      class="floating"
      role="dialog"
      aria-label={label}
      {align}
      sideOffset={4}
      collisionPadding={8}
    >
      <div class="stack" style:width>{@render children()}</div>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  div {
    max-width: 94vw;
    max-height: var(--bits-floating-available-height);
    padding: 12px;
    overflow: auto;
  }
</style>
