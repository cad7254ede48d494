<script lang="ts">
  import { unwrap } from '../state/session.svelte';

  let isOver = $state(false);

  // A part of the page that takes files itself prevents the default first.
  const isOurs = (event: DragEvent): boolean =>
    !event.defaultPrevented && Boolean(event.dataTransfer?.types.includes('Files'));

  function hover(event: DragEvent): void {
    isOver = isOurs(event);
    if (isOver) event.preventDefault();
  }

  async function drop(event: DragEvent): Promise<void> {
    isOver = false;
    const file = isOurs(event) && event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    unwrap(await window.fitbench.openDropped(file));
  }
</script>

<svelte:window
  ondragenter={hover}
  ondragover={hover}
  ondrop={drop}
  ondragleave={(event) => (isOver &&= Boolean(event.relatedTarget))}
/>

{#if isOver}<div>Drop to open</div>{/if}

<style>
  div {
    position: fixed;
    z-index: 70;
    inset: 8px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 88%, transparent);
    color: var(--accent-text);
    font-size: 20px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
