<script lang="ts">
  interface Props {
    label: string;
    hideLabel?: boolean;
    checked: boolean;
    onchange?: (checked: boolean) => unknown;
    disabled?: boolean;
  }

  let { label, hideLabel, checked = $bindable(), onchange, disabled }: Props = $props();

  async function toggle(input: HTMLInputElement): Promise<void> {
    if (!onchange) return void (checked = input.checked);
    // A command that answers false was refused, so the tick goes back.
    if ((await onchange(input.checked)) === false) input.checked = checked;
  }
</script>

<label class={{ disabled }}>
  <input type="checkbox" {disabled} {checked} onchange={(event) => toggle(event.currentTarget)} />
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
