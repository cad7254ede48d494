<!-- Lies over a chart: a grip on each knot. A drag, or a held key, is sent once it ends, and so is one undo step. -->
<script lang="ts">
  import type { Chart, Knots } from '../../core/blocks/chart';
  import { writeNumber } from '../../core/import/spelling/typed';
  import type { CommandArgs, CommandName } from '../../core/project/commands';
  import { dateText } from '../../core/table/cell-text';
  import { send, session } from '../state/session.svelte';
  import { axisRange } from './axis';
  import type { TwoWayScale } from './picking';

  const { chart, scale, knots }: { chart: Chart; scale: TwoWayScale; knots: Knots } = $props();

  const KEY_STEPS: Record<string, number> = {
    ArrowLeft: -1,
    ArrowDown: -1,
    ArrowRight: 1,
    ArrowUp: 1,
    PageDown: -10,
    PageUp: 10,
  };

  /** Apart from `places`, so that redrawing the same chart does not send a moved grip back. */
  const fitted = $derived(knots.values);
  /** Where the grips are. They run ahead of the model until its new chart comes. */
  let places = $derived(fitted);
  let sent = $derived(fitted);
  /** How far from its knot the pointer took hold of a grip. */
  let hold: number | undefined;

  const span = $derived(knots.max - knots.min);
  /** Knots move in steps of 10 to this power. */
  const power = $derived(
    Math.max(Math.floor(Math.log10(span / 50)), knots.areDates && span > 3 ? 0 : -Infinity),
  );
  const step = $derived(10 ** power);
  const [bottom, top] = $derived(axisRange(chart, 'y').map(scale.y));

  /** The user may have narrowed the axis. */
  const lowest = $derived(Math.max(knots.min, chart.x.min ?? -Infinity));
  const highest = $derived(Math.min(knots.max, chart.x.max ?? Infinity));

  const isInside = (at: number): boolean => knots.isSetting || (at > lowest && at < highest);
  const textOf = (at: number): string => (knots.areDates ? dateText(at) : writeNumber(at, session.spelling));

  /** A knot stays inside the data, and between its neighbours. */
  function move(k: number, wanted: number): void {
    if (knots.isSetting) {
      places = [Number(Math.min(knots.max, Math.max(knots.min, wanted)).toPrecision(3))];
      return;
    }
    const least = Math.floor(Math.max(lowest, places[k - 1] ?? -Infinity) / step + 1e-6) + 1;
    const most = Math.ceil(Math.min(highest, places[k + 1] ?? Infinity) / step - 1e-6) - 1;
    const steps = Math.min(most, Math.max(least, Math.round(wanted / step)));
    if (least <= most) places = places.with(k, Number(`${steps}e${power}`));
  }

  async function commit(): Promise<void> {
    hold = undefined;
    if (places.every((at, k) => at === sent[k])) return;
    sent = places;
    const args = {
      ...knots.args,
      ...(knots.isSetting ? { value: places[0] } : { values: places }),
    } as CommandArgs<CommandName>;
    if (!(await send(knots.command as CommandName, args))) places = sent = knots.values;
  }

  function cancel(): void {
    hold = undefined;
    places = sent;
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }, k: number): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    hold = event.clientX - scale.x(places[k]);
  }

  function onkeydown(event: KeyboardEvent, k: number): void {
    const steps = KEY_STEPS[event.key];
    if (steps) move(k, knots.isSetting ? places[k] * 1.1 ** steps : places[k] + step * steps);
    else if (event.key === 'Home' || event.key === 'End')
      move(k, event.key === 'Home' ? knots.min : knots.max);
    else if (event.key === 'Escape') cancel();
    else if (!knots.isSetting && (event.key === 'Delete' || event.key === 'Backspace')) remove(k);
    else return;
    event.preventDefault();
  }

  function remove(k: number): void {
    const args = { ...knots.args, values: places.toSpliced(k, 1) } as CommandArgs<CommandName>;
    void send(knots.command as CommandName, args);
  }
</script>

{#each places as at, k (k)}
  {#if isInside(at)}
    <div
      class="grip"
      role="slider"
      tabindex="0"
      aria-label={knots.isSetting ? knots.label : `Knot ${k + 1} in ${chart.x.label}`}
      aria-valuemin={knots.min}
      aria-valuemax={knots.max}
      aria-valuenow={at}
      aria-valuetext={textOf(at)}
      title={knots.isSetting
        ? 'Drag it, or use the arrow keys.'
        : 'Drag the knot, or use the arrow keys. Delete removes it.'}
      style:left="{scale.x(at)}px"
      style:top="{top}px"
      style:height="{bottom - top}px"
      onpointerdown={(event) => onpointerdown(event, k)}
      onpointermove={(event) => hold !== undefined && move(k, scale.inverse.x(event.clientX - hold))}
      onpointerup={commit}
      onpointercancel={cancel}
      onkeydown={(event) => onkeydown(event, k)}
      onkeyup={() => hold === undefined && commit()}
      onblur={commit}
    >
      <span>{textOf(at)}</span>
    </div>
  {/if}
{/each}

<style>
  .grip {
    position: absolute;
    width: 11px;
    translate: -50%;
    outline: none;
    cursor: ew-resize;
    touch-action: none;
    user-select: none;
  }
  .grip:is(:hover, :focus-visible, :active) {
    z-index: 1;
    background: linear-gradient(var(--accent) 0 0) center / 2px 100% no-repeat;
  }
  span {
    position: absolute;
    bottom: 0;
    left: 50%;
    padding: 0 7px;
    translate: -50% 35%;
    border: 1px solid var(--accent);
    border-radius: 10px;
    background: var(--surface);
    font-size: 12px;
    white-space: nowrap;
  }
  .grip:focus-visible span {
    outline: 2px solid var(--accent);
  }
</style>
