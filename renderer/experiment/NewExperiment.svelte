<!-- Opens the dialog for the File menu and the welcome screen alike. -->
<script lang="ts">
  import { on } from 'svelte/events';

  let isOpen = $state(false);
  $effect(() => on(window, 'menu:New experiment', () => (isOpen = true)));
</script>

{#if isOpen}
  {#await import('./ExperimentDialog.svelte') then { default: ExperimentDialog }}
    <ExperimentDialog onclose={() => (isOpen = false)} />
  {/await}
{/if}
