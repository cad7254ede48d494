<script lang="ts">
  import type { Slider } from '../../core/results/result';
  import { send } from '../state/session.svelte';
  import NumberField from '../ui/NumberField.svelte';

  const { slider }: { slider: Slider } = $props();
  const { label, min, max, step } = $derived(slider);

  /** Where the user has put the thumb. Answers to earlier moves must not pull it back. */
  let held: number | undefined = $state();
  let isSending = $state(false);
  $effect(() => {
    if (slider.value === held && !isSending) held = undefined;
  });

  /** One command at a time, and then the latest position, so that a drag does not queue up. */
  async function move(value: number): Promise<void> {
    held = value;
    if (isSending) return;
    isSending = true;
    const isDone = await send('changeInference', { [slider.choice]: value });
    isSending = false;
    if (!isDone) held = undefined;
    if (held !== undefined && held !== value) await move(held);
  }
</script>

<NumberField {label} {min} {max} value={held ?? slider.value} onchange={move} />
<input
  type="range"
  aria-label="{label} slider"
  {min}
  {max}
  {step}
  value={held ?? slider.value}
  oninput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
/>

<style>
  input {
    flex: 0 1 320px;
    min-width: 0;
    height: var(--control-height);
    margin: 0;
    accent-color: var(--accent);
  }
</style>
