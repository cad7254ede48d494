<script lang="ts">
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    hideLabel?: boolean;
    value: number | undefined;
    /** On Enter, or on leaving the field, and only with a valid number. */
    onchange?: (value: number) => void;
    min?: number;
    max?: number;
    integer?: boolean;
    width?: string;
    placeholder?: string;
    disabled?: boolean;
  }

  let {
    value = $bindable(),
    onchange,
    min = -Infinity,
    max = Infinity,
    integer,
    width = '72px',
    ...rest
  }: Props = $props();
  let text = $derived(String(value ?? ''));
  let error = $state<string>();

  function complaint(number: number): string | undefined {
    if (!Number.isFinite(number)) return 'Enter a number.';
    if (integer && !Number.isInteger(number)) return 'Enter a whole number.';
    if (number < min) return `Enter at least ${min}.`;
    if (number > max) return `Enter at most ${max}.`;
  }

  function commit(typed: string): void {
    const number = typed.trim() ? Number(typed.replace('−', '-')) : NaN;
    error = complaint(number);
    if (error) return;
    if (onchange) onchange(number);
    else value = number;
  }
</script>

<TextField {...rest} {width} {error} inputmode="decimal" bind:value={text} onchange={commit} />
