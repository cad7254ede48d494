<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './controls';

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    label: string;
    small?: boolean;
  }

  const { icon: Glyph, label, small = false, ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} {...rest} class={[{ small }, rest.class]}>
  <Glyph size={small ? 13 : 16} />
</button>

<style>
  button {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: var(--control-height);
    height: var(--control-height);
    border-radius: var(--radius);
  }
  .small {
    width: 24px;
    height: 24px;
  }
  button:is(:hover:enabled, [aria-expanded='true']) {
    background: color-mix(in srgb, currentColor 11%, transparent);
  }
  button:disabled {
    opacity: 0.35;
  }
</style>
