<!-- Fills each bar from its base, by the part of its rows that is selected. -->
<script lang="ts">
  import { ask } from '../state/live.svelte';
  import { view } from '../state/view.svelte';
  import type { Bar } from './bars';

  const { bars }: { bars: Bar[] } = $props();
  let outline = $state('');

  $effect(() => {
    const asked = bars;
    const names = [...new Set(asked.map(({ name }) => name))];
    const rows = Uint32Array.from(view.selectedRows);
    let isCurrent = true;
    outline = '';
    if (rows.length)
      void ask('selectedShares', { bars: names, rows }).then((shares) => {
        if (!isCurrent || !shares) return;
        const boxes = asked.map(({ name, place, left, right, base, top }) => {
          const share = shares[names.indexOf(name)][place];
          return share ? `M${left} ${base}H${right}v${share * (top - base)}H${left}Z` : '';
        });
        outline = boxes.join('');
      });
    return () => (isCurrent = false);
  });
</script>

{#if outline}<path class="selected-bars" d={outline} />{/if}

<style>
  path {
    fill: #ffc933;
    fill-opacity: 0.8;
    stroke: var(--text);
  }
</style>
