<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import type { Trigger } from './controls';

  interface Props {
    label: string;
    open?: boolean;
    align?: 'start' | 'end';
    width?: string;
    trigger?: Trigger;
    children: Snippet;
  }

  let {
    label,
    open = $bindable(false),
    align = 'start',
    width = '300px',
    trigger,
    children,
  }: Props = $props();
</script>

<Popover.Root bind:open>
  <Popover.Trigger>
    {#snippet child({ props })}
      {#if trigger}
        {@render trigger(props)}
      {:else}
        <Button {...props}>{label}<ChevronDown size={13} /></Button>
      {/if}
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
