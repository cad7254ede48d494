<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import Button from './Button.svelte';
  import type { Icon, MenuItem, Trigger } from './controls';
  import { FirstOpening } from './first-opening.svelte';
  import IconButton from './IconButton.svelte';
  import MenuItems from './MenuItems.svelte';

  interface Props {
    items: readonly MenuItem[];
    label?: string;
    /** Shows this icon alone, named by `label`. */
    icon?: Icon;
    variant?: 'default' | 'primary' | 'quiet';
    disabled?: boolean;
    align?: 'start' | 'end';
    trigger?: Trigger;
  }

  const { items, label = '', icon, variant, disabled, align = 'start', trigger }: Props = $props();
  const opening = new FirstOpening();
</script>

<DropdownMenu.Root onOpenChange={opening.note}>
  <DropdownMenu.Trigger {disabled}>
    {#snippet child({ props })}
      {#if trigger}
        {@render trigger(props)}
      {:else if icon}
        <IconButton {...props} {icon} {label} />
      {:else}
        <Button {...props} {variant}><span class="truncate">{label}</span><ChevronDown size={13} /></Button>
      {/if}
    {/snippet}
  </DropdownMenu.Trigger>
  {#if opening.hasHappened}
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        class="floating menu"
        {align}
        sideOffset={4}
        collisionPadding={8}
        preventScroll={false}
      >
        <MenuItems {items} />
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  {/if}
</DropdownMenu.Root>
