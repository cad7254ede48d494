<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { Draft } from './draft';

  interface Props extends Omit<HTMLInputAttributes, 'onchange' | 'width'> {
    label: string;
    hideLabel?: boolean;
    value?: string;
    /** On Enter, or on leaving the field, if the text has changed. */
    onchange?: (text: string) => void;
    error?: string;
    /** A CSS width. Without one the field fills its place. */
    width?: string;
  }

  let { label, hideLabel, value = $bindable(''), onchange, error, width, ...rest }: Props = $props();
  const id = $props.id();
  const draft = new Draft();
</script>

<span class={['text-field', { fills: !width }]}>
  <span class="field">
    <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
    <input
      {id}
      class="control"
      spellcheck="false"
      aria-invalid={Boolean(error)}
      aria-describedby={error ? `${id}-error` : undefined}
      {...rest}
      style:width={width ?? '100%'}
      bind:value={() => draft.shown(value), (text) => (value = draft.type(text))}
      onchange={(event) => onchange?.(draft.commit(event.currentTarget.value))}
    />
  </span>
  {#if error}<span id="{id}-error" class="error" role="alert">{error}</span>{/if}
</span>

<style>
  .text-field {
    display: inline-flex;
    flex-direction: column;
    gap: 3px;
    min-width: 0;
  }
  .fills {
    width: 100%;
  }
  .error {
    color: var(--error-text);
    font-size: 12px;
  }
  :not(.fills) > .error {
    max-width: 150px;
    overflow-wrap: anywhere;
  }
</style>
