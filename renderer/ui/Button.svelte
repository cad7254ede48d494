<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './controls';

  interface Props extends HTMLButtonAttributes {
    variant?: 'default' | 'primary' | 'quiet' | 'link';
    icon?: Icon;
  }

  const { variant = 'default', icon: Glyph, children, ...rest }: Props = $props();
</script>

<button type="button" {...rest} class={[variant, rest.class]}>
  {#if Glyph}<Glyph size={15} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 5px;
    max-width: 100%;
    height: var(--control-height);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    white-space: nowrap;
    transition: background-color 80ms;
  }
  button:disabled {
    opacity: 0.45;
  }
  .default {
    border-color: var(--border-strong);
    background: var(--surface);
  }
  :is(.default, .quiet):is(:hover:enabled, [aria-expanded='true']) {
    background: var(--surface-hover);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 500;
  }
  .primary:hover:enabled {
    background: var(--accent-hover);
  }
  .link {
    display: inline;
    height: auto;
    padding: 0;
    border: 0;
    text-align: left;
    text-decoration: underline;
    text-underline-offset: 2px;
    white-space: normal;
  }
</style>
