<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { countText } from '../../core/notice/phrases';
  import IconButton from './IconButton.svelte';

  interface Props {
    /** The page's first row, from 0. */
    from: number;
    size: number;
    count: number;
    onchange: (from: number) => void;
  }

  const { from, size, count, onchange }: Props = $props();
  const to = $derived(Math.min(count, from + size));
</script>

<div>
  <span class="muted">Rows {countText(from + 1)} to {countText(to)} of {countText(count)}</span>
  <IconButton
    icon={ChevronLeft}
    label="Previous rows"
    disabled={!from}
    onclick={() => onchange(from - size)}
  />
  <IconButton icon={ChevronRight} label="Next rows" disabled={to === count} onclick={() => onchange(to)} />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: end;
    gap: 4px;
  }
</style>
