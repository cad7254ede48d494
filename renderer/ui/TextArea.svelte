<script lang="ts">
  import { Draft } from './draft';

  interface Props {
    label: string;
    placeholder?: string;
    value?: string;
    /** On leaving the field, if the text has changed. */
    onchange?: (text: string) => void;
  }

  let { label, placeholder, value = $bindable(''), onchange }: Props = $props();
  const id = $props.id();
  const draft = new Draft();
</script>

<div>
  <label class="muted" for={id}>{label}</label>
  <textarea
    {id}
    class="control"
    {placeholder}
    bind:value={() => draft.shown(value), (text) => (value = draft.type(text))}
    onchange={(event) => onchange?.(draft.commit(event.currentTarget.value))}></textarea>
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
