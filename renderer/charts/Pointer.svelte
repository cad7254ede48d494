<!-- Lies over a chart: the tooltip, and selecting rows by click, drag or keyboard. It never redraws the chart. -->
<script lang="ts">
  import type { ChartBlock } from '../../core/blocks/block';
  import { view } from '../state/view.svelte';
  import { barsOf, rowsInBars, touches } from './bars';
  import { type Hit, hitAt, type Pixel, rowPoints, type TwoWayScale } from './picking';
  import { rowsInBox } from './rows-in-box';
  import SelectedBars from './SelectedBars.svelte';

  let { chart, scale }: { chart: ChartBlock; scale: TwoWayScale } = $props();

  let hit: Hit | undefined = $state.raw();
  let drag: { from: Pixel; to: Pixel } | undefined = $state.raw();
  let box: DOMRectReadOnly | undefined = $state.raw();
  const width = $derived(box?.width ?? 0);
  let cursor = -1;

  const bars = $derived(barsOf(chart, scale));
  const isSelectable = $derived(
    bars.length > 0 || chart.marks.some((mark) => mark.type === 'points' && mark.rows),
  );
  const points = $derived(rowPoints(chart, scale));
  const selected = $derived(
    view.selectedRows.size ? points.filter(({ row }) => view.selectedRows.has(row)) : [],
  );
  const diameter = $derived(selected.length > 60 ? 3.5 : 8);
  const rings = $derived(selected.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join(''));

  const pixelOf = (event: PointerEvent): Pixel => ({ x: event.offsetX, y: event.offsetY });

  /** Adding rows that are all selected already takes them away instead. */
  function select(rows: number[], adds: boolean): void {
    const kept = adds ? [...view.selectedRows] : [];
    const removed = new Set(adds && rows.every((row) => view.selectedRows.has(row)) ? rows : []);
    view.selectedRows = new Set([...kept, ...rows].filter((row) => !removed.has(row)));
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0 || !isSelectable) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { from: pixelOf(event), to: pixelOf(event) };
  }

  function onpointermove(event: PointerEvent): void {
    if (drag) drag = { from: drag.from, to: pixelOf(event) };
    hit = drag ? undefined : hitAt(chart, scale, pixelOf(event));
  }

  async function onpointerup(event: PointerEvent): Promise<void> {
    if (!drag) return;
    const { from, to } = drag;
    drag = undefined;
    const isClick = Math.hypot(to.x - from.x, to.y - from.y) < 4;
    const rows = bars.length
      ? await rowsInBars(bars.filter((bar) => touches(bar, isClick ? to : from, to)))
      : isClick
        ? [hitAt(chart, scale, to)?.row ?? []].flat()
        : await rowsInBox(chart, scale, from, to);
    select(rows, event.shiftKey || event.ctrlKey || event.metaKey);
  }

  async function toggleAtCursor(): Promise<void> {
    select(bars[cursor] ? await rowsInBars([bars[cursor]]) : [points[cursor]?.row ?? []].flat(), true);
  }

  function onkeydown(event: KeyboardEvent): void {
    const stops = bars.length ? bars : points;
    const last = stops.length - 1;
    const moves: Record<string, number> = {
      ArrowLeft: cursor - 1,
      ArrowRight: cursor + 1,
      Home: 0,
      End: last,
    };
    if (event.key in moves && last >= 0) {
      cursor = Math.min(last, Math.max(0, moves[event.key]));
      hit = hitAt(chart, scale, stops[cursor]);
    } else if (event.key === ' ' || event.key === 'Enter') void toggleAtCursor();
    else if (event.key === 'Escape') select([], false);
    else return;
    event.preventDefault();
  }

  $effect(() => {
    void chart;
    hit = undefined;
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={['pointer', { isSelectable }]}
  role="application"
  aria-label={isSelectable
    ? `${bars.length ? 'Bars' : 'Points'}: arrow keys move, Space selects`
    : 'Values under the pointer'}
  tabindex={isSelectable ? 0 : undefined}
  bind:contentRect={box}
  {onpointerdown}
  {onpointermove}
  {onpointerup}
  {onkeydown}
  onpointerleave={() => (hit = undefined)}
  onpointercancel={() => (drag = undefined)}
  onblur={() => (hit = undefined)}
>
  <svg aria-hidden="true">
    {#if bars.length}<SelectedBars {bars} />{/if}
    {#if rings}
      <path class="ring" d={rings} stroke-width={1.35 * diameter} />
      <path class="selected" d={rings} stroke-width={diameter} />
    {/if}
    {#if hit}<circle cx={hit.x} cy={hit.y} r="6" />{/if}
    {#if drag}<path
        class="box"
        d="M{drag.from.x} {drag.from.y}H{drag.to.x}V{drag.to.y}H{drag.from.x}Z"
      />{/if}
  </svg>
  <div aria-live="polite">
    {#if hit}
      <div
        class="chart-tip"
        role="tooltip"
        style:top="{hit.y}px"
        style:left={hit.x < width / 2 ? `${hit.x + 12}px` : undefined}
        style:right={hit.x < width / 2 ? undefined : `${width - hit.x + 12}px`}
      >
        {#each hit.lines as line, i (i)}<div>{line}</div>{/each}
      </div>
    {/if}
  </div>
</div>

<style>
  .pointer,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    user-select: none;
    will-change: transform;
  }
  .isSelectable {
    cursor: crosshair;
  }
  svg {
    pointer-events: none;
  }
  path {
    stroke-linecap: round;
  }
  .ring {
    stroke: var(--text);
  }
  .selected {
    stroke: #ffc933;
  }
  circle {
    fill: none;
    stroke: var(--text);
  }
  .box {
    fill: var(--accent);
    fill-opacity: 0.1;
    stroke: var(--accent);
  }
</style>
