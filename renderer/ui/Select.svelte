<script lang="ts" generics="Value">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { Option } from './controls';

  interface Props {
    label: string;
    hideLabel?: boolean;
    value: Value;
    options: readonly Option<Value>[];
    onchange?: (value: Value) => void;
    /** Shown while `value` is none of the options. */
    placeholder?: string;
    disabled?: boolean;
  }

  let {
    label,
    hideLabel,
    value = $bindable(),
    options,
    onchange,
    placeholder = 'Choose…',
    disabled,
  }: Props = $props();
  const id = $props.id();
  const chosen = $derived(options.findIndex((option) => option.value === value));

  function choose(select: HTMLSelectElement): void {
    const next = options[Number(select.value)].value;
    if (!onchange) return void (value = next);
    // The owner may refuse the change, so the control shows it only once `value` follows.
    select.value = String(chosen);
    onchange(next);
  }
</script>

<span class="field">
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  <select
    {id}
    class="control"
    {disabled}
    value={String(chosen)}
    onchange={(event) => choose(event.currentTarget)}
  >
    {#if chosen < 0}<option value="-1" disabled hidden>{placeholder}</option>{/if}
    {#each options as option, position (position)}
      <option value={String(position)} disabled={option.disabled}>{option.label}</option>
    {/each}
  </select>
  <ChevronDown size={13} />
</span>

<style>
  select {
    max-width: 280px;
    padding-right: 26px;
    appearance: none;
    text-overflow: ellipsis;
    field-sizing: content;
  }
  select:hover:enabled {
    background-color: var(--surface-hover);
    cursor: pointer;
  }
  select + :global(.lucide) {
    margin: 0 8px 0 -29px;
    pointer-events: none;
  }
</style>
