<script lang="ts">
  import { innerHeight } from 'svelte/reactivity/window';
  import Blocks from '../../blocks/Blocks.svelte';
  import { live } from '../../state/live.svelte';
  import Answer from '../../ui/Answer.svelte';
  import type { BuiltModel } from '../builder';

  /** The chart's title above it, and a margin below. */
  const AROUND_CHART = 40;
  const LEAST_CHART = 190;

  const { model }: { model: BuiltModel } = $props();
  const summary = live('result', () => ({ id: 'model' }));
  const fitting = live('result', () => ({ id: 'model', part: 'more' as const }));
  let width = $state(0);
  let room: number | undefined = $state();

  /** The chart gives up some height where that lets it be seen whole without scrolling. */
  function measure(part: HTMLElement): void {
    void [model, summary.value, width, innerHeight.current];
    const page = part.closest('.page') as HTMLElement;
    const left = page.getBoundingClientRect().bottom - part.getBoundingClientRect().top - page.scrollTop;
    room = left - AROUND_CHART >= LEAST_CHART ? left - AROUND_CHART : undefined;
  }
</script>

<div class={['summary', { wide: width >= 1150 }]} bind:clientWidth={width}>
  <Answer of={summary}>
    {#snippet children(blocks)}
      <!-- The builder already shows some of the notices, with their fixes. -->
      <Blocks
        blocks={blocks.filter(
          (block) => block.type !== 'notice' || !model.notices.some(({ code }) => code === block.code),
        )}
      />
    {/snippet}
  </Answer>
  {#if summary.value}
    <div class="fitting" {@attach measure}>
      <Answer of={fitting}>
        {#snippet children(blocks)}<Blocks {blocks} tallestChart={room} />{/snippet}
      </Answer>
    </div>
  {/if}
</div>

<style>
  .summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px 32px;
    align-items: start;
  }
  .wide {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  :not(.wide) > .fitting {
    margin: 0 -14px;
    padding: 10px 14px 0;
    border-top: 1px solid var(--border);
  }
</style>
