<!-- Opens the dialog for the File menu and the welcome screen alike. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { on } from 'svelte/events';
  import type { QueryResult } from '../../core/views/queries';
  import { ask } from '../state/live.svelte';
  import { session } from '../state/session.svelte';

  let isOpen = $state(false);
  $effect(() => on(window, 'menu:New experiment', () => (isOpen = true)));

  async function lastExperiment(): Promise<QueryResult<'lastExperiment'> | undefined> {
    return session.state.project ? ask('lastExperiment', {}) : undefined;
  }
</script>

{#if isOpen}
  {#await Promise.all( [import('./ExperimentDialog.svelte'), untrack(lastExperiment)] ) then [{ default: Dialog }, last]}
    <Dialog {last} onclose={() => (isOpen = false)} />
  {/await}
{/if}
