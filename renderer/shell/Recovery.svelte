<script lang="ts">
  import type { ActionResult } from '../../electron/actions/actions';
  import { act } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';

  let offers: ActionResult<'recoverableWork'> = $state.raw([]);
  let isPutOff = $state(false);
  const when = (time: number): string =>
    new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  async function refresh(): Promise<void> {
    offers = (await act('recoverableWork', {})) ?? [];
  }

  $effect(() => {
    void refresh();
    window.addEventListener('menu:recovery', refresh);
    return () => window.removeEventListener('menu:recovery', refresh);
  });
</script>

{#if offers.length && !isPutOff}
  <section aria-label="Unsaved work">
    <p>Fitbench closed before this work was saved.</p>
    <ul>
      {#each offers as { id, name, savedAt, projectPath, dataPath } (id)}
        <li>
          <strong class="truncate" title={projectPath ?? dataPath}>{name}</strong>
          <span>{when(savedAt)}</span>
          <Button variant="primary" aria-label="Recover {name}" onclick={() => act('recover', { id })}>
            Recover
          </Button>
          <Button aria-label="Discard {name}" onclick={() => act('discardRecoverable', { id })}>
            Discard…
          </Button>
        </li>
      {/each}
    </ul>
    <Button onclick={() => (isPutOff = true)}>Ask next time</Button>
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    align-items: baseline;
    gap: 16px;
    max-height: 30vh;
    padding: 8px 16px;
    overflow: auto;
    border-bottom: 1px solid var(--border);
    background: var(--warning-surface);
    color: var(--warning-text);
  }
  ul {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(60px, max-content) repeat(3, max-content);
    align-items: baseline;
    gap: 6px 10px;
    margin: 0;
    padding: 0;
  }
  li {
    display: contents;
  }
</style>
