<script lang="ts" generics="Name extends string">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { view, type Tab } from '../state/view.svelte';

  interface Props {
    /** The tab whose entry in `view.pane` remembers the choice. */
    tab: Tab;
    names: readonly Name[];
    actions?: Snippet;
    /** Draws the open pane. */
    children: Snippet<[Name]>;
  }

  const { tab, names, actions, children }: Props = $props();
  const open = $derived(names.find((name) => name === view.pane[tab]) ?? names[0]);
</script>

<Tabs.Root class="stack" bind:value={() => open, (name) => (view.pane[tab] = name)}>
  <div class="top">
    <Tabs.List class="pane-list" aria-label="{tab} panes">
      {#each names as name (name)}<Tabs.Trigger value={name}>{name}</Tabs.Trigger>{/each}
    </Tabs.List>
    {@render actions?.()}
  </div>
  {#key open}
    <Tabs.Content class="stack" value={open} aria-label={open} tabindex={-1} style="outline: none">
      {@render children(open)}
    </Tabs.Content>
  {/key}
</Tabs.Root>

<style>
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 12px;
  }
  :global {
    .pane-list {
      display: flex;
      flex: 1 1 auto;
      flex-wrap: wrap;
      gap: 2px;
    }
    .pane-list > button {
      height: var(--control-height);
      padding: 0 10px;
      border-radius: var(--radius);
      color: var(--text-muted);
      font-weight: 500;
    }
    .pane-list > button:hover {
      background: var(--surface-hover);
    }
    .pane-list > button[aria-selected='true'] {
      background: var(--accent-soft);
      color: var(--accent-text);
    }
  }
</style>
