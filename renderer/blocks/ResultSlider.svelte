<script lang="ts">
  import { untrack } from 'svelte';
  import type { Slider } from '../../core/results/result';
  import { send } from '../state/session.svelte';
  import NumberField from '../ui/NumberField.svelte';

  const { slider }: { slider: Slider } = $props();
  const { label, min, max, step, choice, setting, isLogged } = $derived(slider);
  const placeOf = (value: number): number => (isLogged ? Math.log10(value) : value);
  const valueAt = (place: number): number => (isLogged ? Number((10 ** place).toPrecision(3)) : place);

  /** Where the user has put the thumb. Answers to earlier moves must not pull it back. */
  let held: number | undefined = $state();
  let isSending = $state(false);
  $effect(() => {
    if (slider.value === held && !isSending) held = undefined;
  });
  // An answer that comes after the last move may be to something else, such as an undo.
  $effect(() => {
    void slider;
    if (!untrack(() => isSending) && heldIn !== gesture) held = undefined;
  });

  /** Counts drags, key presses and typed values. The moves of one are one undo step. */
  let gesture = 0;
  let heldIn = 0;
  let sentIn = -1;

  function sendValue(value: number): Promise<boolean> {
    if (!setting) return send('changeInference', choice ? { [choice]: value } : {});
    const command = sentIn === heldIn ? 'dragKindSetting' : 'setKindSetting';
    sentIn = heldIn;
    return send(command, { ...$state.snapshot(setting), value });
  }

  /** One command at a time, and then the latest position, so that a drag does not queue up. */
  async function sendLatest(): Promise<void> {
    const value = held;
    if (isSending || value === undefined) return;
    isSending = true;
    const isDone = await sendValue(value);
    isSending = false;
    if (!isDone) {
      held = undefined;
      sentIn = -1;
    }
    if (held !== value) await sendLatest();
  }

  function move(value: number): void {
    held = value;
    heldIn = gesture;
    void sendLatest();
  }

  function type(value: number): void {
    move(value);
    gesture++;
  }
</script>

<NumberField
  {label}
  min={isLogged ? 0 : min}
  max={isLogged ? undefined : max}
  width={isLogged ? '88px' : undefined}
  value={held ?? slider.value}
  onchange={type}
/>
<input
  type="range"
  aria-label="{label} slider"
  aria-valuetext={String(held ?? slider.value)}
  min={placeOf(min)}
  max={placeOf(max)}
  {step}
  value={placeOf(held ?? slider.value)}
  oninput={({ currentTarget }) => move(valueAt(currentTarget.valueAsNumber))}
  onchange={() => gesture++}
/>

<style>
  input {
    flex: 1 1 80px;
    min-width: 0;
    max-width: 320px;
    height: var(--control-height);
    margin: 0;
    accent-color: var(--accent);
  }
</style>
