<script lang="ts">
  interface Props {
    label: string;
    hideLabel?: boolean;
    checked: boolean;
    onchange?: (checked: boolean) => void;
    disabled?: boolean;
  }

  let { label, hideLabel, checked = $bindable(), onchange, disabled }: Props = $props();
</script>

<label class={{ disabled }}>
  <input
    type="checkbox"
    {disabled}
    bind:checked
    onchange={(event) => onchange?.(event.currentTarget.checked)}
  />
  <span class={hideLabel ? 'visually-hidden' : 'truncate'}>{label}</span>
</label>

<style>
  label {
    display: inline-flex;
    align-items: center;
    gap: 7px;
    max-width: 100%;
    min-height: 24px;
    cursor: pointer;
  }
  .disabled {
    opacity: 0.5;
    cursor: default;
  }
  input {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 0;
    accent-color: var(--accent);
  }
</style>
