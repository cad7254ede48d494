<script lang="ts">
  import Button from '../ui/Button.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import Menu from '../ui/Menu.svelte';
  import MoveButtons from '../ui/MoveButtons.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { Contents } from './contents.svelte';

  const { contents }: { contents: Contents } = $props();
  const entries = $derived(contents.listed);
  let dragged: string | undefined = $state();

  const texts = [
    { label: 'Paragraph', onSelect: () => contents.addText('paragraph') },
    { label: 'Heading', onSelect: () => contents.addText('heading') },
  ];
</script>

<Toolbar>
  <h2 class="caption">Contents</h2>
  {#snippet end()}<Menu label="Add text" items={texts} align="end" />{/snippet}
</Toolbar>
<ol aria-label="Contents">
  {#each entries as { id, title, included, item }, k (id)}
    <li
      draggable="true"
      class={{ dragged: dragged === id, own: item }}
      {title}
      ondragstart={() => (dragged = id)}
      ondragend={() => (dragged = undefined)}
      ondragover={(event) => dragged !== undefined && event.preventDefault()}
      ondrop={() => contents.move(dragged ?? id, id)}
    >
      <span class="name">
        <Checkbox label={title} checked={included} onchange={(isOn) => contents.include(id, isOn)} />
      </span>
      <MoveButtons
        name={title}
        place={k}
        count={entries.length}
        onmove={(to) => contents.move(id, entries[to].id)}
      />
    </li>
  {/each}
</ol>
{#if !entries.some(({ item }) => item?.kind === 'exhibit')}
  <p class="muted">To add any table, chart or equation, choose Add to report from the ⋯ beside it.</p>
{:else if entries.some(({ item, included }) => included && !item)}
  <Toolbar>
    <Button variant="link" onclick={() => contents.keepOnlyItems()}>Keep only what I added</Button>
  </Toolbar>
{/if}

<style>
  ol {
    margin: -6px -6px 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    padding: 1px 2px 1px 6px;
    border-radius: var(--radius);
  }
  .own {
    border-radius: 0 var(--radius) var(--radius) 0;
    box-shadow: inset 2px 0 var(--accent);
  }
  li:hover,
  .dragged {
    background: var(--surface-hover);
  }
  .name {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .name > :global(*) {
    min-width: 0;
  }
</style>
