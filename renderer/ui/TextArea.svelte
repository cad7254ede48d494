<script lang="ts">
  interface Props {
    label: string;
    placeholder?: string;
    value?: string;
    /** On leaving the field, if the text has changed. */
    onchange?: (text: string) => void;
  }

  let { label, placeholder, value = $bindable(''), onchange }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label class="muted" for={id}>{label}</label>
  <textarea
    {id}
    class="control"
    {placeholder}
    bind:value
    onchange={(event) => onchange?.(event.currentTarget.value)}></textarea>
</div>

<style>
  div {
    display: grid;
    gap: 6px;
  }
  textarea {
    min-width: 0;
    height: auto;
    min-height: 70px;
    max-height: 220px;
    padding: 6px 9px;
    resize: none;
    field-sizing: content;
  }
</style>
