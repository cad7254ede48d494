<script lang="ts">
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import SelectionBar from './SelectionBar.svelte';
  import { adding } from '../report/adding.svelte';
  import ExportButton from '../report/ExportButton.svelte';
  import { live } from '../state/live.svelte';
  import { act, session } from '../state/session.svelte';
  import { TABS, view, type Tab } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import StatusBar from './StatusBar.svelte';
  import { goToTab, loadTab } from './tabs';

  const { children }: { children: Snippet } = $props();
  const { project, numbering, undo, redo } = $derived(session.state);
  const overview = live('overview', () => ({}));

  // Marked rows are positions, which mean other rows after an insertion, a deletion or a reload.
  $effect(() => {
    void numbering;
    view.selectedRows = new Set();
  });

  // Another project starts afresh: on its models if it has any, and otherwise on its data.
  let hasStarted = $state(false);
  $effect(() => {
    if (hasStarted || overview.pending) return;
    Object.assign(view, { rowToShow: null, pane: {} });
    view.tab = overview.value?.modelCount ? 'Model' : 'Data';
    adding.block = undefined;
    hasStarted = true;
  });
</script>

<Tabs.Root
  class="workbench"
  activationMode="manual"
  bind:value={() => view.tab, (tab) => void goToTab(tab as Tab)}
>
  <header>
    <h1 class="truncate" title={project?.name}>{project?.name}</h1>
    {#if hasStarted}
      <Tabs.List class="tab-list" aria-label="Steps">
        {#each TABS as tab (tab)}<Tabs.Trigger value={tab}>{tab}</Tabs.Trigger>{/each}
      </Tabs.List>
    {/if}
    <div class="actions">
      <IconButton icon={Undo} label="Undo {undo ?? ''}" disabled={!undo} onclick={() => act('undo', {})} />
      <IconButton icon={Redo} label="Redo {redo ?? ''}" disabled={!redo} onclick={() => act('redo', {})} />
      <ExportButton />
    </div>
  </header>
  <main>
    {@render children()}
    {#if hasStarted}
      <div class="columns">
        {#key view.tab}
          <Tabs.Content class="tab-screen" value={view.tab} aria-label={view.tab} tabindex={-1}>
            <svelte:boundary onerror={(error) => console.error(error)}>
              {#await loadTab(view.tab) then Screen}<Screen />{/await}
              {#snippet failed(_, reset)}
                <div class="page">
                  <Callout tone="error">
                    This tab could not be drawn. Your work is safe.
                    <Button variant="link" onclick={reset}>Try again</Button>
                  </Callout>
                </div>
              {/snippet}
            </svelte:boundary>
          </Tabs.Content>
        {/key}
        {#if view.tab !== 'Data' && view.tab !== 'Report'}
          {#await import('../leaderboard/Leaderboard.svelte') then { default: Leaderboard }}<Leaderboard
            />{/await}
        {/if}
      </div>
    {/if}
    <SelectionBar />
  </main>
  <StatusBar overview={overview.value} />
</Tabs.Root>

{#if adding.block}
  {#await import('../report/AddDialog.svelte') then { default: AddDialog }}
    <AddDialog {...adding.block} onclose={() => (adding.block = undefined)} />
  {/await}
{/if}

<style>
  header {
    display: flex;
    flex: 0 0 46px;
    align-items: center;
    padding: 0 14px 0 0;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  h1 {
    flex: 0 1 220px;
    padding: 0 12px 0 16px;
    font-size: 14px;
    font-weight: 650;
  }
  .actions {
    display: flex;
    align-items: center;
    gap: 4px;
    margin-left: auto;
  }
  main,
  .columns {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  main {
    flex-direction: column;
  }
  :global {
    .workbench {
      display: contents;
    }
    .tab-screen {
      position: relative;
      display: flex;
      flex: 1;
      flex-direction: column;
      min-width: 0;
      outline: none;
    }
    .tab-list {
      display: flex;
      align-self: stretch;
    }
    .tab-list > button {
      padding: 0 clamp(7px, 1.1vw, 15px);
      outline-offset: -4px;
      color: var(--text-muted);
      font-weight: 500;
    }
    .tab-list > button:hover {
      color: var(--text);
    }
    .tab-list > button[aria-selected='true'] {
      box-shadow: inset 0 -2px var(--accent);
      color: var(--accent);
    }
  }
  /* A narrow or zoomed window: the leaderboard goes below the tab. */
  @media (width < 880px) {
    .columns {
      flex-direction: column;
      overflow-y: auto;
    }
    .columns > :global(.tab-screen:not(:only-child)) {
      flex: 0 0 calc(100% - 36px);
    }
    .columns > :global(.tab-screen) {
      min-height: 0;
    }
  }
  @media (width < 640px) {
    h1 {
      flex-basis: 0;
      padding: 0;
    }
    header {
      flex-basis: 38px;
      padding-right: 4px;
      font-size: 12px;
    }
    .actions {
      gap: 0;
    }
    header :global(.tab-list > button) {
      padding: 0 5px;
    }
  }
</style>
