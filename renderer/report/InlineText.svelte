<!-- Words of the report, edited where they stand. -->
<script lang="ts">
  import { leaveAndReturn } from '../state/fields';

  interface Props {
    label: string;
    value: string;
    placeholder: string;
    /** Enter ends it, and starts no new line. */
    isOneLine?: boolean;
    onchange: (text: string) => void;
  }

  const { label, value, placeholder, isOneLine = false, onchange }: Props = $props();
  // Derived, so that an answer about something else does not overwrite text that is being typed.
  const text = $derived(value);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (!isOneLine || event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    leaveAndReturn(event.currentTarget);
  }
</script>

<textarea
  aria-label={label}
  rows="1"
  {placeholder}
  value={text}
  {onkeydown}
  onchange={(event) => onchange(event.currentTarget.value)}></textarea>

<style>
  textarea {
    display: block;
    flex: 1;
    width: calc(100% + 8px);
    min-width: 0;
    margin: -2px -4px;
    padding: 2px 4px;
    border: 0;
    border-radius: var(--radius);
    background: none;
    color: inherit;
    font: inherit;
    font-variant-numeric: normal;
    resize: none;
    field-sizing: content;
  }
  textarea:hover {
    background: var(--surface-hover);
  }
  textarea::placeholder {
    color: var(--text-muted);
    font-style: italic;
    font-weight: 400;
  }
</style>
