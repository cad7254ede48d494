<script lang="ts" generics="Value">
  import { RadioGroup } from 'bits-ui';
  import type { Option } from './controls';

  interface Props {
    /** For screen readers. */
    label: string;
    value: Value;
    options: readonly Option<Value>[];
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, onchange }: Props = $props();
  const chosen = (): string => String(options.findIndex((option) => option.value === value));

  function choose(position: string): void {
    const next = options[Number(position)].value;
    if (onchange) onchange(next);
    else value = next;
  }
</script>

<RadioGroup.Root class="segmented" orientation="horizontal" aria-label={label} bind:value={chosen, choose}>
  {#each options as option, position (position)}
    <RadioGroup.Item value={String(position)} disabled={option.disabled}>{option.label}</RadioGroup.Item>
  {/each}
</RadioGroup.Root>

<style>
  :global {
    .segmented {
      display: inline-flex;
      flex-wrap: wrap;
      width: fit-content;
      min-height: var(--control-height);
      padding: 2px;
      border-radius: var(--radius);
      background: var(--surface-hover);
    }
    .segmented > button {
      min-height: calc(var(--control-height) - 4px);
      padding: 0 10px;
      border-radius: 4px;
      color: var(--text-muted);
      white-space: nowrap;
    }
    .segmented > button:disabled {
      opacity: 0.5;
    }
    .segmented > [aria-checked='true'] {
      background: var(--surface);
      box-shadow: 0 0 0 1px var(--border-strong);
      color: var(--text);
    }
  }
</style>
