<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { tick } from 'svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import IconButton from '../ui/IconButton.svelte';

  interface Entry {
    id: string;
    title: string;
    included: boolean;
  }

  const props: { sections: Entry[]; onchange: (sections: Entry[]) => void } = $props();
  // Set ahead of the engine's answer, so that quick clicks build on one another.
  let sections = $derived(props.sections);
  let dragged: number | undefined = $state();

  function update(next: Entry[]): void {
    sections = next;
    props.onchange(next);
  }

  async function move(from: number, to: number): Promise<void> {
    if (from === to || !sections[to]) return;
    const focused = document.activeElement as HTMLElement | null;
    update(sections.toSpliced(from, 1).toSpliced(to, 0, sections[from]));
    await tick();
    focused?.focus();
  }
</script>

<h2 class="caption">Sections</h2>
<ol aria-label="Sections">
  {#each sections as section, k (section.id)}
    <li
      draggable="true"
      class={{ dragged: dragged === k }}
      ondragstart={() => (dragged = k)}
      ondragend={() => (dragged = undefined)}
      ondragover={(event) => dragged !== undefined && event.preventDefault()}
      ondrop={() => move(dragged ?? k, k)}
    >
      <span class="name">
        <Checkbox
          label={section.title}
          checked={section.included}
          onchange={(included) => update(sections.with(k, { ...section, included }))}
        />
      </span>
      {#each [{ icon: ChevronUp, way: 'up', to: k - 1 }, { icon: ChevronDown, way: 'down', to: k + 1 }] as { icon, way, to } (way)}
        <IconButton
          small
          {icon}
          label="Move {section.title} {way}"
          aria-disabled={!sections[to]}
          onclick={() => move(k, to)}
        />
      {/each}
    </li>
  {/each}
</ol>

<style>
  h2 {
    margin-top: 8px;
  }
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
  li:hover,
  .dragged {
    background: var(--surface-hover);
  }
  .name {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  li > :global(button) {
    color: var(--text-muted);
  }
  li > :global([aria-disabled='true']) {
    opacity: 0.3;
  }
</style>
