<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './controls';

  interface Props {
    title: string;
    /** What to do next. */
    text?: string;
    icon?: Icon;
    /** Buttons. */
    children?: Snippet;
  }

  const { title, text, icon: Glyph, children }: Props = $props();
</script>

<div class="empty">
  {#if Glyph}<span class="icon"><Glyph size={20} /></span>{/if}
  <p class="title">{title}</p>
  {#if text}<p class="muted">{text}</p>{/if}
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 5px;
    max-width: 520px;
    margin: auto;
    padding: 40px 16px;
    text-align: center;
    text-wrap: balance;
  }
  .icon {
    display: grid;
    place-items: center;
    width: 42px;
    height: 42px;
    margin-bottom: 6px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .title {
    font-size: 15px;
    font-weight: 600;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    margin-top: 10px;
  }
</style>
