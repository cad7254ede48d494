<!-- Two arrows that move something along a list, and keep the focus as it moves. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import IconButton from './IconButton.svelte';

  interface Props {
    name: string;
    place: number;
    count: number;
    onmove: (to: number) => void;
  }

  const { name, place, count, onmove }: Props = $props();
  const WAYS = [
    { icon: ChevronUp, way: 'up', step: -1 },
    { icon: ChevronDown, way: 'down', step: 1 },
  ];
  let pressed: HTMLElement | undefined;

  $effect(() => {
    void place;
    pressed?.focus();
    pressed = undefined;
  });
</script>

<span>
  {#each WAYS as { icon, way, step } (way)}
    {const isEnd = $derived(place + step < 0 || place + step >= count)}
    <IconButton
      small
      {icon}
      label="Move {name} {way}"
      aria-disabled={isEnd}
      onclick={({ currentTarget }) => {
        if (isEnd) return;
        pressed = currentTarget;
        onmove(place + step);
      }}
    />
  {/each}
</span>

<style>
  span {
    display: flex;
  }
  span > :global(button) {
    color: var(--text-muted);
  }
  span > :global([aria-disabled='true']) {
    opacity: 0.3;
  }
</style>
